import { useMemo, useRef } from 'react';
import type { ReactNode } from 'react';
import { REGISTER_COUNT } from '../../../sim/device/memory-map.ts';
import { awaitedRegisters } from '../../../sim/debugger/register-life.ts';
import { useInk } from '../../ui/canvas/ink.ts';
import { Strips } from '../../ui/canvas/Strips.tsx';
import { Choice } from '../../ui/Choice.tsx';
import { Pane } from '../../ui/Pane.tsx';
import { byteGridProps } from '../byte-grid.ts';
import { prefer, useDebugger, useView } from '../session/store.ts';
import { useSize } from '../use-size.ts';
import styles from '../Workbench.module.css';
import { groupsByRole, RAW_GROUPS, ROW_BYTES } from './register-model.ts';
import { registerStrips } from './register-strips.ts';

const MODES = [
  { value: 'role', label: 'By role' },
  { value: 'raw', label: 'r0–r31' },
] as const;

const GRID = byteGridProps({ first: 0, last: REGISTER_COUNT - 1, rowBytes: ROW_BYTES, home: 0 });

function Registers({ isRaw, width }: { isRaw: boolean; width: number }): ReactNode {
  const view = useView();
  const selection = useDebugger((state) => state.selection);
  const ink = useInk();
  const { roles } = view.moment.scene;
  const groups = useMemo(() => (isRaw ? RAW_GROUPS : groupsByRole(roles)), [isRaw, roles]);
  const awaited = isRaw ? new Set<number>() : awaitedRegisters(view);
  const strips = registerStrips({ view, selection, awaited, width, ink }, groups);
  return <Strips {...{ strips, width }} />;
}

export function RegistersPane(): ReactNode {
  const isRaw = useDebugger((state) => state.rawRegisters);
  const body = useRef<HTMLDivElement>(null);
  const { width } = useSize(body);
  return (
    <Pane
      title="Registers"
      aside={
        <Choice
          small
          label="Registers"
          options={MODES}
          value={isRaw ? 'raw' : 'role'}
          onChange={(mode) => prefer({ rawRegisters: mode === 'raw' })}
        />
      }
    >
      <div ref={body} className={styles.registers} aria-label="Register values" {...GRID}>
        {width > 0 && <Registers {...{ isRaw, width }} />}
      </div>
    </Pane>
  );
}
