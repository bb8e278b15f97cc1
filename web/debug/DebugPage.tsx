import { Suspense, use, useMemo } from 'react';
import type { ReactNode } from 'react';
import { messageProgram } from '../../sim/debugger/program.ts';
import type { Edit } from '../../sim/debugger/program.ts';
import { attempt } from '../../sim/errors.ts';
import { checkLimit, LIMITS } from '../../sim/input/limits.ts';
import { HeaderTools } from '../app/HeaderTools.tsx';
import { loadDebugInfo, loadImage } from '../images/downloads.ts';
import { useJob } from '../link/job.ts';
import type { Job } from '../link/job.ts';
import { useParam } from '../link/link-store.ts';
import { loadPicture } from '../pictures/registry.ts';
import { Notice } from '../ui/Notice.tsx';
import { JobTools } from './controls/JobTools.tsx';
import styles from './DebugPage.module.css';
import { parseEdits } from './session/debug-link.ts';
import { useDebugger } from './session/store.ts';
import { useSession } from './session/use-session.ts';
import { Workbench } from './Workbench.tsx';

const NO_EDITS: Edit[] = [];

interface SessionProps {
  job: Job;
  /** Undefined while the message or the output length cannot be debugged. */
  message: Uint8Array | undefined;
  edits: Edit[];
}

/** Draws nothing. It suspends while a core's files load, and the workbench stays as it is. */
function Session({ job: { core, outputBytes }, message, edits }: SessionProps): ReactNode {
  const files = [loadImage(core), loadDebugInfo(core), loadPicture(core)] as const;
  const image = use(files[0]);
  const debug = use(files[1]);
  use(files[2]);
  const program = useMemo(
    () => message && messageProgram({ core, image, debug }, message, outputBytes.value),
    [core, image, debug, message, outputBytes.value],
  );
  useSession(core, program, edits);
  return null;
}

function RecordingProgress(): ReactNode {
  const fraction = useDebugger(({ busy }) =>
    busy?.doing === 'recording' ? busy.fraction : undefined,
  );
  if (fraction === undefined) return null;
  return (
    <label className={styles.progress}>
      Running the message on the chip…
      <progress value={fraction} />
    </label>
  );
}

export default function DebugPage(): ReactNode {
  const job = useJob();
  const editsText = useParam('set');
  const edits = useMemo(() => attempt(() => parseEdits(editsText)), [editsText]);
  const linkProblem = useDebugger((state) => state.linkProblem);
  const hasRecording = useDebugger(({ shown }) => shown !== undefined);
  const size = attempt(() => checkLimit(LIMITS.debugged, job.message.value?.length ?? 0));
  const messageProblem = job.message.problem ?? size.problem ?? job.outputBytes.problem;
  const problems = [job.coreProblem, messageProblem, edits.problem, linkProblem].filter(
    (problem) => problem !== undefined,
  );

  return (
    <div className={styles.page}>
      <h1 className="visually-hidden">Debug</h1>
      <HeaderTools>
        <JobTools job={job} problem={messageProblem} />
      </HeaderTools>
      <Suspense>
        <Session
          job={job}
          message={messageProblem ? undefined : job.message.value}
          edits={edits.value ?? NO_EDITS}
        />
      </Suspense>
      {problems.length > 0 && (
        <div className={styles.notices}>
          {problems.map((problem) => (
            <Notice key={problem}>{problem}</Notice>
          ))}
        </div>
      )}
      {hasRecording && !messageProblem && <Workbench />}
      <RecordingProgress />
    </div>
  );
}
