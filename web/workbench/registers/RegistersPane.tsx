import { Fragment, useMemo } from 'react';
import type { ReactNode } from 'react';
import { readPair, REGISTER_COUNT, SREG } from '../../../sim/device/memory-map.ts';
import { addressName } from '../../../sim/debugger/meaning.ts';
import { awaitedRegisters } from '../../../sim/debugger/register-life.ts';
import { FLAG_NAMES } from '../../../sim/isa/form.ts';
import { hexAddress, hexDigits } from '../../../sim/text/numbers.ts';
import { Choice } from '../../ui/Choice.tsx';
import { byteGridProps } from '../byte-grid.ts';
import { Pane } from '../../ui/Pane.tsx';
import { prefer, useDebugger, useView } from '../session/store.ts';
import { groupsByRole, pointerReadings, RAW_GROUPS } from './register-model.ts';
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

export function RegistersPane(): ReactNode {
  const view = useView();
  const raw = useDebugger((state) => state.rawRegisters);
  const selection = useDebugger((state) => state.selection);
  const { data, scene } = view.moment;
  const before = view.before.data;
  const groups = useMemo(() => (raw ? RAW_GROUPS : groupsByRole(scene.roles)), [raw, scene.roles]);
  const awaited = raw ? undefined : awaitedRegisters(view);
  const isComing = (registers: number[]): boolean => registers.some((each) => awaited?.has(each));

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
          {groups.map(({ role, span, registers }, groupIndex) => (
            <div
              key={groupIndex}
              className={styles.group}
              style={{ minWidth: `${(100 * Math.min(8, registers.length)) / 8}%` }}
            >
              <p className={styles.label} title={`${role ?? 'no role'}: ${span}`}>
                {isComing(registers) && (registers.length > 4 ? 'becoming ' : '→')}
                {role && <strong>{role} </strong>}
                {(!role || registers.length > 2) && <span className="muted">{span}</span>}
              </p>
              <div className={styles.cells}>
                {registers.map((register, index) => (
                  <span key={index} className={styles.cell} {...marks(register)}>
                    {data[register] !== before[register] && (
                      <del>{hexDigits(before[register], 2)}</del>
                    )}
                    {hexDigits(data[register], 2)}
                  </span>
                ))}
              </div>
            </div>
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
              {FLAG_NAMES[bit]}={(data[SREG] >> bit) & 1}
            </span>
          ))}
        </div>
      </div>
    </Pane>
  );
}
