import {
  ArrowLeft,
  ArrowRight,
  ArrowUpFromDot,
  FastForward,
  Pause,
  Play,
  RedoDot,
  Rewind,
  RotateCcw,
  Timer,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { ALL_UNITS } from '../../../sim/debugger/steps.ts';
import { grouped } from '../../../sim/text/numbers.ts';
import { Choice } from '../../ui/Choice.tsx';
import { chooseUnit } from '../session/moves.ts';
import { prefer, SPEEDS, useDebugger, useUnits } from '../session/store.ts';
import { CommandButton } from './CommandButton.tsx';
import { MOVES, STOPWATCH, UNIT_COMMANDS } from './commands.ts';
import styles from './controls.module.css';
import { Readings } from './Readings.tsx';

const UNIT_OPTIONS = ALL_UNITS.map((value, index) => {
  const { label, key } = UNIT_COMMANDS[index];
  return { value, label, title: `Step by ${value} (${key})` };
});

/** A plain one has only what it takes to step and play. */
export function Transport({ isPlain }: { isPlain?: boolean }): ReactNode {
  const unit = useDebugger((state) => state.unit);
  const units = useUnits();
  const options = UNIT_OPTIONS.filter(({ value }) => units.includes(value));
  const playing = useDebugger((state) => state.playing);
  const speedIndex = useDebugger((state) => state.speedIndex);
  const timing = useDebugger((state) => state.stopwatchStart !== undefined);

  return (
    <div className={styles.transport}>
      <div className={styles.group}>
        <CommandButton command={MOVES.restart} icon={RotateCcw} />
        <CommandButton command={MOVES.back} icon={ArrowLeft}>
          Back
        </CommandButton>
        <CommandButton command={MOVES.forward} look="primary">
          Step <ArrowRight aria-hidden />
        </CommandButton>
      </div>
      <Choice label="Step by" options={options} value={unit} onChange={chooseUnit} />
      <div className={styles.group}>
        <CommandButton command={MOVES.play} icon={playing ? Pause : Play} className={styles.play}>
          {playing ? 'Pause' : 'Play'}
        </CommandButton>
        <select
          aria-label="Steps a second"
          title="Steps a second (+ and -)"
          value={speedIndex}
          onChange={(event) => prefer({ speedIndex: Number(event.target.value) })}
        >
          {SPEEDS.map((speed, index) => (
            <option key={speed} value={index}>
              {speed === Infinity ? 'full' : `${grouped(speed)}/s`}
            </option>
          ))}
        </select>
      </div>
      {!isPlain && (
        <div className={styles.group}>
          <CommandButton command={MOVES.over} icon={RedoDot} />
          <CommandButton command={MOVES.out} icon={ArrowUpFromDot} />
          <CommandButton command={MOVES.reverse} icon={Rewind} />
          <CommandButton command={MOVES.run} icon={FastForward} />
          <CommandButton command={STOPWATCH} icon={Timer} aria-pressed={timing} />
        </div>
      )}
      <div className={styles.readingsFrame}>
        <Readings />
      </div>
    </div>
  );
}
