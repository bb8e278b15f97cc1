import type { ReactNode } from 'react';
import { codeName, sourceLineText } from '../../../sim/image/lookup.ts';
import type { Frame } from '../../../sim/run/scene.ts';
import { grouped, hexAddress } from '../../../sim/text/numbers.ts';
import { fileName } from '../../../sim/text/paths.ts';
import { Choice } from '../../ui/Choice.tsx';
import { Pane } from '../../ui/Pane.tsx';
import { jumpTo } from '../session/moves.ts';
import { prefer, useDebugger, useView } from '../session/store.ts';
import { BreakpointList } from './BreakpointList.tsx';
import { ByteDetails } from './ByteDetails.tsx';
import styles from './details.module.css';

/** Runaway recursion can be two thousand deep. */
const FRAMES_SHOWN = 32;

function CallStack(): ReactNode {
  const { recording, moment } = useView();
  const { debug } = recording.program;
  const frames: Frame[] = [];
  for (let { frame } = moment.scene; frame && frames.length < FRAMES_SHOWN; frame = frame.outer)
    frames.push(frame);
  if (frames.length === 0)
    return <p className="muted">The chip is in its idle loop, between the host’s calls.</p>;

  return (
    <ol aria-label="Call stack">
      {frames.map(({ entry, caller, cycle, outer, depth, interrupt }) => (
        <li key={depth}>
          <button
            className={styles.jump}
            title={`Go to this ${interrupt ? 'interrupt' : 'call'}, at cycle ${grouped(cycle)}`}
            onClick={() => jumpTo(cycle)}
          >
            <code>
              <strong>{interrupt?.name ?? codeName(debug, entry)}</strong>
            </code>{' '}
            <span className="muted">
              {interrupt ? 'interrupt at' : 'from'}{' '}
              {outer
                ? fileName(sourceLineText(debug, caller) ?? hexAddress(caller))
                : recording.program.fromReset
                  ? 'reset'
                  : 'the host'}
            </span>
          </button>
        </li>
      ))}
    </ol>
  );
}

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
