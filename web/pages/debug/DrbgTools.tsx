import { ArrowLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { drbgParams } from '../../state/link/use-chosen-drbg.ts';
import type { ChosenDrbg } from '../../state/link/use-chosen-drbg.ts';
import { navigate } from '../../state/link/link-store.ts';
import { CorePicker } from '../../workbench/pickers/CorePicker.tsx';
import { Button } from '../../ui/Button.tsx';
import { useDialog } from '../../workbench/session/store.ts';
import { changeJob } from '../../workbench/session/use-session.ts';
import { LinkAndKeys } from '../../workbench/controls/JobTools.tsx';

/** The debugger's part of the site's header, in a DRBG run. */
export function DrbgTools({ chosen, run }: { chosen: ChosenDrbg; run: string }): ReactNode {
  const params = { ...drbgParams(chosen), drbg: run };
  return (
    <>
      <CorePicker
        core={chosen.core}
        ids={chosen.coreIds}
        onChange={({ id }) => changeJob({ core: id })}
        popup={useDialog('core')}
      />
      <Button icon={ArrowLeft} onClick={() => navigate({ page: 'drbg', params })}>
        DRBG run
      </Button>
      <LinkAndKeys run={params} />
    </>
  );
}
