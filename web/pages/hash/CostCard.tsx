import type { ReactNode } from 'react';
import type { EngineName } from '../../../sim/chip/engine.ts';
import type { Attempt } from '../../../sim/errors.ts';
import type { Core } from '../../../sim/image/manifest.ts';
import { grouped } from '../../../sim/text/numbers.ts';
import { chipTime } from '../../../sim/text/time.ts';
import { setParams } from '../../state/link/link-store.ts';
import { useClock } from '../../state/storage/use-clock.ts';
import { Choice } from '../../ui/Choice.tsx';
import { Notice } from '../../ui/Notice.tsx';
import layout from '../../ui/page.module.css';
import styles from './HashPage.module.css';
import type { CheckedHash } from './worker.ts';

const ENGINES = [
  { value: 'auto', label: 'Auto', title: 'avr8js for short inputs, wasm for long ones' },
  { value: 'avr8js', label: 'avr8js', title: 'The reference emulator' },
  { value: 'wasm', label: 'wasm', title: 'The image translated to WebAssembly: the same cycles' },
] as const;

/** A decimal only where it still says something. */
function rate(cyclesPerByte: number): string {
  return grouped(cyclesPerByte < 1000 ? cyclesPerByte : Math.round(cyclesPerByte));
}

function Figure(props: { name: ReactNode; value: string | undefined }): ReactNode {
  return (
    <div>
      <dt>{props.name}</dt>
      <dd>{props.value ?? '–'}</dd>
    </div>
  );
}

/** An edited core may never finish, and a user's own need not call a block function. */
function measured(figure: number, unit = ''): string {
  return Number.isNaN(figure) ? 'unknown' : grouped(figure) + unit;
}

interface CostCardProps {
  core: Core;
  isTag: boolean;
  result: CheckedHash | undefined;
  engine: Attempt<EngineName | undefined>;
}

export function CostCard({ core, isTag, result, engine }: CostCardProps): ReactNode {
  const { clockMhz, clockField, clockProblem } = useClock();

  return (
    <section className={layout.card} aria-label="Cost">
      <dl className={styles.figures}>
        <Figure name="Cycles" value={result && grouped(result.cycles)} />
        <Figure
          name="Cycles per byte"
          value={result?.bytes ? rate(result.cycles / result.bytes) : undefined}
        />
        <Figure
          name={`Time at ${clockMhz} MHz`}
          value={result && chipTime(result.cycles, clockMhz)}
        />
        <Figure
          name={
            core.blockBytes > 1 ? `Cycles per ${core.blockBytes}-byte block` : 'Cycles per block'
          }
          value={measured(core.blockCycles)}
        />
        <Figure
          name={isTag ? 'Flash without HMAC' : 'Flash'}
          value={`${grouped(core.flashBytes)} B`}
        />
        <Figure name={isTag ? 'RAM without HMAC' : 'RAM'} value={measured(core.ramBytes, ' B')} />
      </dl>
      <div className={styles.settings}>
        <label className={styles.field}>
          Clock
          <input size={5} {...clockField} />
          MHz
        </label>
        <div className={styles.field}>
          Engine
          <Choice
            label="Engine"
            options={ENGINES}
            value={engine.value ?? 'auto'}
            onChange={(name) => setParams({ engine: name === 'auto' ? undefined : name })}
          />
          <span className={styles.ran}>{result && `ran on ${result.engine}`}</span>
        </div>
      </div>
      {clockProblem && <Notice>{clockProblem}</Notice>}
      {engine.problem && <Notice>{engine.problem}</Notice>}
      {result?.fallbackNotice && <Notice kind="hint">{result.fallbackNotice}</Notice>}
    </section>
  );
}
