import { ArrowLeft } from 'lucide-react';
import { useMemo } from 'react';
import { navigate } from '../../state/link/link-store.ts';
import { useBackground } from '../../state/background/use-background.ts';
import { useLinkedCall } from '../../state/own-firmware/linked-call.ts';
import { Button } from '../../ui/Button.tsx';
import { LinkAndKeys } from '../../workbench/controls/JobTools.tsx';
import type { Run } from './run.ts';

/** The host calls one function of the user's own image. */
export function useCallRun(): Run {
  const { params, file, problem, prepare } = useLinkedCall();
  const work = useBackground(prepare);
  const call = work.fraction === undefined ? work.result : undefined;
  return {
    device: file?.firmware.device,
    files: file?.files,
    makeProgram: useMemo(() => call && (() => call.program), [call]),
    problems: [problem, work.problem],
    tools: (
      <>
        <Button icon={ArrowLeft} onClick={() => navigate({ page: 'own', params })}>
          Your firmware
        </Button>
        <LinkAndKeys run={params} />
      </>
    ),
  };
}
