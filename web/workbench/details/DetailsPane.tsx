import type { ReactNode } from 'react';
import { Choice } from '../../ui/Choice.tsx';
import { Pane } from '../../ui/Pane.tsx';
import { prefer, useDebugger } from '../session/store.ts';
import { BreakpointList } from './BreakpointList.tsx';
import { ByteDetails } from './ByteDetails.tsx';
import { CallStack } from './CallStack.tsx';
import styles from './details.module.css';

const TABS = [
  { value: 'byte', label: 'Byte' },
  { value: 'breakpoints', label: 'Breakpoints' },
  { value: 'calls', label: 'Calls' },
] as const;

const BODIES = { byte: ByteDetails, breakpoints: BreakpointList, calls: CallStack };

export function DetailsPane(): ReactNode {
  const tab = useDebugger((state) => state.detailsTab);
  const Body = BODIES[tab];
  return (
    <Pane
      title="Details"
      hideTitle
      controls={
        <Choice
          small
          label="Details"
          options={TABS}
          value={tab}
          onChange={(detailsTab) => prefer({ detailsTab })}
        />
      }
    >
      <div className={styles.body}>
        <Body />
      </div>
    </Pane>
  );
}
