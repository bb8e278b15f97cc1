import { Fragment, useMemo } from 'react';
import type { ReactNode } from 'react';
import { readPair, REGISTER_COUNT, SREG } from '../../../sim/device/memory-map.ts';
import { addressName } from '../../../sim/debugger/meaning.ts';
import { awaitedRegisters } from '../../../sim/debugger/register-life.ts';
import { FLAG_NAMES } from '../../../sim/isa/form.ts';
import { hexAddress, hexDigits } from '../../../sim/text/numbers.ts';
import { memoByValue } from '../../pictures/memo.ts';
import { Choice } from '../../ui/Choice.tsx';
import { byteGridProps } from '../byte-grid.ts';
import { Pane } from '../../ui/Pane.tsx';
import { prefer, useDebugger, useView } from '../session/store.ts';
import { groupsByRole, pointerReadings, RAW_GROUPS } from './register-model.ts';
import type { RegisterGroup } from './register-model.ts';
import styles from './registers.module.css';

const MODES = [
  { value: 'role', label: 'By role' },
  { value: 'raw', label: 'r0–r31' },
] as const;

const GRID = byteGridProps({ first: 0, last: REGISTER_COUNT - 1, rowBytes: 8, home: 0 });
const FLAG_BITS = [7, 6, 5, 4, 3, 2, 1, 0];

const MODE_CHOICE = <ModeChoice />;

function ModeChoice(): ReactNode {
  const raw = useDebugger((state) => state.rawRegisters);
  return (
    <Choice
      small
      label="Registers"
      options={MODES}
      value={raw ? 'raw' : 'role'}
      onChange={(mode) => prefer({ rawRegisters: mode === 'raw' })}
    />
  );
}

interface GroupProps extends Pick<RegisterGroup, 'role' | 'span'> {
  /** Whether some of its registers do not hold the word yet. */
  isComing: boolean;
  cells: { value: number; old: number; marks: Record<string, unknown> }[];
}

const Group = memoByValue(function Group({ role, span, isComing, cells }: GroupProps): ReactNode {
  return (
    <div className={styles.group} style={{ minWidth: `${(100 * Math.min(8, cells.length)) / 8}%` }}>
      <p className={styles.label} title={`${role ?? 'no role'}: ${span}`}>
        {isComing && (cells.length > 4 ? 'becoming ' : '→')}
        {role && <strong>{`${role} `}</strong>}
        {(!role || cells.length > 2) && <span className="muted">{span}</span>}
      </p>
      <div className={styles.cells}>
        {cells.map(({ value, old, marks }, index) => (
          <span key={index} className={styles.cell} {...marks}>
            {value !== old && <del>{hexDigits(old, 2)}</del>}
            {hexDigits(value, 2)}
          </span>
        ))}
      </div>
    </div>
  );
});

export function RegistersPane(): ReactNode {
  const view = useView();
  const raw = useDebugger((state) => state.rawRegisters);
  const selection = useDebugger((state) => state.selection);
  const { data, scene } = view.moment;
  const before = view.before.data;
  const groups = useMemo(() => (raw ? RAW_GROUPS : groupsByRole(scene.roles)), [raw, scene.roles]);
  const awaited = raw ? undefined : awaitedRegisters(view);

  const marks = (address: number): Record<string, unknown> => ({
    title: addressName(view.moment.device, address),
    'data-address': address,
    'data-awaited': awaited?.has(address) || undefined,
    'data-changed': data[address] !== before[address] || undefined,
    'data-selected': selection?.addresses.includes(address) || undefined,
    'data-inspected': selection?.byte === address || undefined,
  });

  return (
    <Pane title="Registers" aside={MODE_CHOICE}>
      <div className={styles.body} aria-label="Register values" {...GRID}>
        <div className={styles.groups}>
          {groups.map(({ role, span, registers }, index) => (
            <Group
              key={index}
              {...{ role, span }}
              isComing={registers.some((register) => awaited?.has(register))}
              cells={registers.map((register) => ({
                value: data[register],
                old: before[register],
                marks: marks(register),
              }))}
            />
          ))}
        </div>
        <dl className={styles.pointers}>
          {pointerReadings(view).map(({ name, low, value, meaning }) => (
            <Fragment key={name}>
              <dt>{name}</dt>
              <dd className="mono">
                0x<span {...marks(low + 1)}>{hexDigits(data[low + 1], 2)}</span>
                <span {...marks(low)}>{hexDigits(data[low], 2)}</span>
              </dd>
              <dd className="muted">
                <span>{meaning}</span>
                {value !== readPair(before, low) && (
                  <span>{` · was ${hexAddress(readPair(before, low))}`}</span>
                )}
              </dd>
            </Fragment>
          ))}
        </dl>
        <div className={styles.flags} data-address={SREG}>
          <span>SREG</span>
          {FLAG_BITS.map((bit) => (
            <span
              key={bit}
              className={styles.flag}
              data-set={(data[SREG] >> bit) & 1 || undefined}
              data-changed={((data[SREG] ^ before[SREG]) >> bit) & 1 || undefined}
            >
              {`${FLAG_NAMES[bit]}=${(data[SREG] >> bit) & 1}`}
            </span>
          ))}
        </div>
      </div>
    </Pane>
  );
}
