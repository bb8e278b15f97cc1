import { useMemo } from 'react';
import { drbgProgram, runCalls } from '../../../sim/drbg/program.ts';
import { parseRun } from '../../../sim/drbg/run-text.ts';
import { attempt } from '../../../sim/errors.ts';
import { useChosenDrbg } from '../../state/link/use-chosen-drbg.ts';
import { useParam } from '../../state/link/link-store.ts';
import { DrbgTools } from './DrbgTools.tsx';
import type { Run } from './run.ts';

/** A DRBG takes the steps in the link's `drbg`. */
export function useDrbgRun(): Run {
  const chosen = useChosenDrbg();
  const { core, drbg } = chosen;
  const text = useParam('drbg') ?? '';
  const calls = useMemo(() => attempt(() => runCalls(drbg, parseRun(text))), [drbg, text]);
  const makeProgram = useMemo<Run['makeProgram']>(
    () => calls.value && ((image, debug) => drbgProgram({ drbg, image, debug }, calls.value)),
    [drbg, calls],
  );
  return {
    core,
    files: drbg,
    makeProgram,
    problems: [chosen.problem, calls.problem],
    tools: <DrbgTools chosen={chosen} run={text} />,
  };
}
