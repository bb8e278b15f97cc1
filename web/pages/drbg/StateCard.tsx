import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import type { DrbgState } from '../../../sim/drbg/run.ts';
import { grouped, hexAddress, toHex } from '../../../sim/text/numbers.ts';
import type { Tone } from '../../ui/tones.ts';
import layout from '../../ui/page.module.css';
import styles from './DrbgPage.module.css';
import { PIECES } from './names.ts';
import type { History } from './session.ts';

interface Field {
  name: string;
  key: keyof DrbgState;
  tone: Tone;
}

const FIELDS: Field[] = [
  { name: 'V', key: 'v', tone: PIECES.V.tone },
  { name: 'C', key: 'c', tone: 'violet' },
  { name: 'Counter', key: 'reseedCounter', tone: 'grey' },
];

interface ValueProps {
  field: Field;
  address: number;
  /** As the step before left it, and as it is. */
  states: DrbgState[];
}

function Value({ field: { name, key, tone }, address, states }: ValueProps): ReactNode {
  const [before, text] = states.map(({ [key]: value }) =>
    typeof value === 'number' ? grouped(value) : toHex(value),
  );
  const isChanged = text !== before;
  return (
    <div className={styles.value} data-tone={tone}>
      <dt>
        <strong>{name}</strong> <code>{hexAddress(address)}</code>
      </dt>
      <dd className="mono" aria-label={name}>
        {text}
      </dd>
      <dd className={clsx(styles.change, isChanged && styles.changed)}>{isChanged && 'changed'}</dd>
    </div>
  );
}

export function StateCard({
  history,
  selected,
}: {
  history: History;
  selected: number;
}): ReactNode {
  const { drbg, steps, firstState } = history;
  const [before, state] = [selected - 1, selected].map((index) =>
    index < 0 ? firstState : steps[index].state,
  );
  return (
    <section className={layout.card} aria-label="State">
      <div className={layout.row}>
        <h2>The state in SRAM{selected < steps.length - 1 && `, after step ${selected + 1}`}</h2>
        <span className="muted">
          {state.reseedCounter === 0
            ? 'Not instantiated'
            : `V and C have ${8 * drbg.seedBytes} bits each`}
        </span>
      </div>
      <dl className={styles.values}>
        {FIELDS.map((field) => (
          <Value
            key={field.key}
            field={field}
            address={drbg.data[field.key]}
            states={[before, state]}
          />
        ))}
      </dl>
    </section>
  );
}
