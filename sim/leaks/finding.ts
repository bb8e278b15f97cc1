/** What the constant-time check can find, and how each kind bears on its verdict. */
import type { SourceLine } from '../image/lookup.ts';

export type Verdict = 'constant-time' | 'not-proven' | 'leaks';

export const FINDING_KINDS = {
  branch: { verdict: 'leaks', meaning: 'A branch depends on a secret' },
  skip: { verdict: 'leaks', meaning: 'A skip depends on a secret' },
  jump: { verdict: 'leaks', meaning: 'The target of a jump or call depends on a secret' },
  return: { verdict: 'leaks', meaning: 'A return address depends on a secret' },
  stack: { verdict: 'not-proven', meaning: 'The stack pointer depends on a secret' },
  'stray-address': { verdict: 'not-proven', meaning: 'A secret address may lie outside SRAM' },
  peripheral: { verdict: 'not-proven', meaning: 'A secret is written to a peripheral' },
  load: { verdict: 'constant-time', meaning: 'A load from a secret address' },
  store: { verdict: 'constant-time', meaning: 'A store to a secret address' },
  'flash-load': { verdict: 'constant-time', meaning: 'A load from a secret flash address' },
} as const satisfies Record<string, { verdict: Verdict; meaning: string }>;

export type FindingKind = keyof typeof FINDING_KINDS;

/** One instruction that a secret reached. */
export interface Finding {
  kind: FindingKind;
  byteAddress: number;
  /** Its disassembly. */
  instruction: string;
  source?: SourceLine;
  /** The debugger's cycle at which it is first about to run on a secret. */
  cycle: number;
  /** How often it did so. */
  count: number;
}

export interface LeakReport {
  constantTime: boolean;
  verdict: Verdict;
  /** What stands against constant time, earliest first. */
  findings: Finding[];
  /** Accesses at secret addresses. This chip has no cache, so they cost no time. */
  secretAddresses: Finding[];
  /** The cycles of this run; if it is constant-time, of every run with other secrets too. */
  cycles: number;
}

export function leakReport(all: Finding[], cycles: number): LeakReport {
  const verdictOf = ({ kind }: Finding): Verdict => FINDING_KINDS[kind].verdict;
  const findings = all.filter((finding) => verdictOf(finding) !== 'constant-time');
  const secretAddresses = all.filter((finding) => verdictOf(finding) === 'constant-time');
  const constantTime = findings.length === 0;
  const failure = findings.map(verdictOf).includes('leaks') ? 'leaks' : 'not-proven';
  const verdict = constantTime ? 'constant-time' : failure;
  return { constantTime, verdict, findings, secretAddresses, cycles };
}
