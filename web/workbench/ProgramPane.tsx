/** A program without a core has no picture of its own, but every program has an access map. */
import type { ReactNode } from 'react';
import { AccessPicture } from '../pictures/accesses/AccessPicture.tsx';
import { PICTURE_PARAMS, useCarried } from '../state/link/carried.ts';
import { setParams, useParam } from '../state/link/link-store.ts';
import { Choice } from '../ui/Choice.tsx';
import { Pane } from '../ui/Pane.tsx';
import { SaveTool } from './present/SaveButtons.tsx';
import { SerialPane } from './serial/SerialPane.tsx';
import { jumpTo } from './session/moves.ts';
import { select, useDebugger, useView } from './session/store.ts';
import styles from './Workbench.module.css';

const VIEWS = [
  { value: 'serial', label: 'Serial' },
  { value: 'accesses', label: 'Accesses' },
];

function AccessPane(): ReactNode {
  const view = useView();
  const selection = useDebugger((state) => state.selection);
  const choices = useCarried(PICTURE_PARAMS);
  return (
    <Pane title="Access map" canMaximise aside={<SaveTool coreId="program" view={view} />}>
      <AccessPicture
        {...{ view, selection, choices }}
        onSelect={select}
        onJump={jumpTo}
        onChoose={setParams}
      />
    </Pane>
  );
}

export function useShowsMap(): boolean {
  return useParam('view') === 'accesses';
}

export function ProgramPane(): ReactNode {
  const showsMap = useShowsMap();
  return (
    <div className={styles.centre}>
      <div>
        <Choice
          small
          label="View"
          options={VIEWS}
          value={showsMap ? 'accesses' : 'serial'}
          onChange={(view) => setParams({ view: view === 'serial' ? undefined : view })}
        />
      </div>
      {showsMap ? <AccessPane /> : <SerialPane />}
    </div>
  );
}
