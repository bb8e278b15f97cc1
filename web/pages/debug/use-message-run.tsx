import { useMemo } from 'react';
import { messageProgram } from '../../../sim/core/hash-calls.ts';
import { attempt } from '../../../sim/errors.ts';
import { checkLimit, LIMITS } from '../../../sim/input/limits.ts';
import { useJob } from '../../state/link/job.ts';
import { JobTools } from '../../workbench/controls/JobTools.tsx';
import { UnfitNotice } from '../../workbench/pickers/UnfitNotice.tsx';
import { changeJob } from '../../workbench/session/use-session.ts';
import type { Run } from './run.ts';

/** A core hashes the link's message. */
export function useMessageRun(): Run {
  const job = useJob();
  const { core } = job;
  const size = attempt(() => checkLimit(LIMITS.debugged, job.message.value?.length ?? 0));
  const problem = job.message.problem ?? size.problem ?? job.outputBytes.problem;
  const message = (problem ?? job.unfit) ? undefined : job.message.value;
  const outputBytes = job.outputBytes.value;
  const makeProgram = useMemo<Run['makeProgram']>(
    () =>
      message && ((image, debug) => messageProgram({ core, image, debug }, message, outputBytes)),
    [core, message, outputBytes],
  );
  return {
    core,
    files: core,
    makeProgram,
    problems: [job.coreProblem, problem],
    notice: job.unfit && <UnfitNotice of={job} onCore={({ id }) => changeJob({ core: id })} />,
    tools: <JobTools job={job} problem={problem} />,
  };
}
