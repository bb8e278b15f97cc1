import { use, useMemo } from 'react';
import { messageCalls } from '../../../sim/core/hash-calls.ts';
import { tagCalls } from '../../../sim/core/hmac-calls.ts';
import { attempt } from '../../../sim/errors.ts';
import { checkLimit, LIMITS } from '../../../sim/input/limits.ts';
import { callsProgram } from '../../../sim/run/program.ts';
import { loadWithHmac } from '../../state/catalogue/with-library.ts';
import { useJob } from '../../state/link/job.ts';
import { useKey } from '../../state/link/key.ts';
import { JobTools } from '../../workbench/controls/JobTools.tsx';
import { UnfitNotice } from '../../workbench/pickers/UnfitNotice.tsx';
import { changeJob } from '../../workbench/session/use-session.ts';
import type { Run } from './run.ts';

/** A core hashes the link's message, or makes its tag if the link has a key. */
export function useMessageRun(): Run {
  const job = useJob();
  const key = useKey();
  const keyed = key && !job.unfit ? use(loadWithHmac(job.core)) : undefined;
  const build = keyed?.value;
  const { core } = build ?? job;
  const keyBytes = key?.value;
  const keySize = attempt(() => checkLimit(LIMITS.debuggedKey, keyBytes?.length ?? 0));
  const keyProblem = keyed?.problem ?? key?.problem ?? keySize.problem;
  const size = attempt(() => checkLimit(LIMITS.debugged, job.message.value?.length ?? 0));
  const problem = job.message.problem ?? size.problem ?? job.outputBytes.problem;
  const message = (problem ?? keyProblem ?? job.unfit) ? undefined : job.message.value;
  const outputBytes = job.outputBytes.value;
  const makeProgram = useMemo<Run['makeProgram']>(() => {
    if (!message) return undefined;
    const calls =
      build && keyBytes
        ? tagCalls(build, keyBytes, message)
        : messageCalls(core, message, outputBytes);
    return (image, debug) => callsProgram(core, { image, debug }, calls);
  }, [core, build, keyBytes, message, outputBytes]);
  return {
    core,
    files: core,
    makeProgram,
    problems: [job.coreProblem, problem, keyProblem],
    notice: job.unfit && <UnfitNotice of={job} onCore={({ id }) => changeJob({ core: id })} />,
    tools: <JobTools job={job} problem={problem} />,
  };
}
