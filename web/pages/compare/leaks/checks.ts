/** What the Constant time tab can check, and how. */
import { drbgProgram, runCalls } from '../../../../sim/drbg/program.ts';
import { MIN_ENTROPY_BYTES } from '../../../../sim/drbg/steps.ts';
import type { Step } from '../../../../sim/drbg/steps.ts';
import type { DebugInfo } from '../../../../sim/image/debug-info.ts';
import type { Core, Drbg } from '../../../../sim/image/manifest.ts';
import { checkLeaks, checkProgram, edgeLengths } from '../../../../sim/leaks/check.ts';
import type { LeakReport } from '../../../../sim/leaks/finding.ts';
import type { Task } from '../../../../sim/task.ts';
import { loadDebugInfo, loadImage } from '../../../state/catalogue/downloads.ts';
import { loadCore } from '../runs/use-task.ts';

export interface Check {
  id: string;
  /** Undefined for a DRBG. */
  core: Core | undefined;
  /** Of the message, or of a DRBG's request. */
  bytes: number;
  debug: DebugInfo;
  report: LeakReport;
}

function* completed(check: Omit<Check, 'report'>, task: Task<LeakReport>): Task<Check> {
  return { ...check, report: yield* task };
}

export async function checkCore(core: Core, bytes: number): Promise<Task<Check>> {
  const files = await loadCore(core);
  return completed({ id: core.id, core, bytes, debug: files.debug }, checkLeaks(files, bytes));
}

/** `onChecks` hears of each length as it is done. */
export async function checkEdges(
  core: Core,
  onChecks: (sofar: Check[]) => void,
): Promise<Task<Check[]>> {
  const lengths = edgeLengths(core.blockBytes);
  const tasks = await Promise.all(lengths.map((bytes) => checkCore(core, bytes)));
  return (function* all(): Task<Check[]> {
    const checks: Check[] = [];
    for (const task of tasks) {
      checks.push(yield* task);
      onChecks([...checks]);
    }
    return checks;
  })();
}

/** The length of each of a DRBG's strings in the check. */
export const DRBG_STRING_BYTES = MIN_ENTROPY_BYTES;

/** Every string that the host passes is secret, and so are V and C at each call. */
export async function checkDrbg(drbg: Drbg, bytes: number): Promise<Task<Check>> {
  const [image, debug] = await Promise.all([loadImage(drbg), loadDebugInfo(drbg)]);
  const secret = new Uint8Array(DRBG_STRING_BYTES);
  const steps: Step[] = [
    { kind: 'instantiate', entropy: secret, nonce: secret, personalization: secret },
    { kind: 'reseed', entropy: secret, additional: secret },
    { kind: 'generate', bytes, additional: secret },
    { kind: 'uninstantiate' },
  ];
  const state = [drbg.data.v, drbg.data.c].map((address) => ({ address, length: drbg.seedBytes }));
  const task = checkProgram(
    drbgProgram({ drbg, image, debug }, runCalls(drbg, steps)),
    ({ input }) =>
      input ? [...state, { address: input.address, length: input.bytes.length }] : state,
  );
  return completed({ id: drbg.id, core: undefined, bytes, debug }, task);
}
