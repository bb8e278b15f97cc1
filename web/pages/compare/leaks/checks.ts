/** What the Constant time tab can check, and how. */
import { MIN_ENTROPY_BYTES } from '../../../../sim/drbg/steps.ts';
import type { Step } from '../../../../sim/drbg/steps.ts';
import type { DebugInfo } from '../../../../sim/image/debug-info.ts';
import type { Core, Drbg } from '../../../../sim/image/manifest.ts';
import { edgeLengths } from '../../../../sim/leaks/check.ts';
import type { LeakReport } from '../../../../sim/leaks/finding.ts';
import type { RunOptions } from '../../../state/background/workers.ts';
import { loadCore, loadDebugInfo, loadImage } from '../../../state/catalogue/downloads.ts';
import { workers } from '../runs/workers.ts';

export interface Check {
  id: string;
  /** Undefined for a DRBG. */
  core: Core | undefined;
  /** Of the message, or of a DRBG's request. */
  bytes: number;
  debug: DebugInfo;
  report: LeakReport;
}

export async function checkCore(core: Core, bytes: number, watch: RunOptions): Promise<Check> {
  const files = await loadCore(core);
  const report = await workers.run('checkLeaks', [files, bytes], watch);
  return { id: core.id, core, bytes, debug: files.debug, report };
}

/** `onChecks` hears of each length as it is done. */
export async function checkEdges(
  core: Core,
  signal: AbortSignal,
  onChecks: (sofar: Check[]) => void,
): Promise<void> {
  const checks: Check[] = [];
  for (const bytes of edgeLengths(core.blockBytes)) {
    checks.push(await checkCore(core, bytes, { signal }));
    onChecks([...checks]);
  }
}

/** The length of each of a DRBG's strings in the check. */
export const DRBG_STRING_BYTES = MIN_ENTROPY_BYTES;

export async function checkDrbg(drbg: Drbg, bytes: number, watch: RunOptions): Promise<Check> {
  const [image, debug] = await Promise.all([loadImage(drbg), loadDebugInfo(drbg)]);
  const secret = new Uint8Array(DRBG_STRING_BYTES);
  const steps: Step[] = [
    { kind: 'instantiate', entropy: secret, nonce: secret, personalization: secret },
    { kind: 'reseed', entropy: secret, additional: secret },
    { kind: 'generate', bytes, additional: secret },
    { kind: 'uninstantiate' },
  ];
  const report = await workers.run('checkDrbg', [{ drbg, image, debug }, steps], watch);
  return { id: drbg.id, core: undefined, bytes, debug, report };
}
