import { clsx } from 'clsx';
import { memo, useRef } from 'react';
import type { CSSProperties, PointerEvent, ReactNode } from 'react';
import { positionParts, positionText } from '../../../sim/debugger/position.ts';
import type { Recording } from '../../../sim/debugger/recording.ts';
import { NONE } from '../../../sim/run/scene.ts';
import { blockCyclesOf } from '../../../sim/debugger/span-costs.ts';
import type { Level, Span } from '../../../sim/debugger/timeline.ts';
import { isInterruptName, shownName } from '../../../sim/text/names.ts';
import { counted, grouped } from '../../../sim/text/numbers.ts';
import { toneOf } from '../../ui/tones.ts';
import { jumpTo, stepBy } from '../session/moves.ts';
import { select, useDebugger } from '../session/store.ts';
import { useSize } from '../use-rows.ts';
import styles from './controls.module.css';

/** More spans than this would be thinner than their borders, so only the present one is drawn. */
const MOST_SPANS = 260;
/** A pointer that moves less than this has clicked. */
const DRAG_PIXELS = 4;
const LETTER_PIXELS = 7;
const LABEL_MARGIN = 7;
/** Where spans are narrower than this on average, as SHA-512's 80 rounds are, every fifth is numbered. */
const ROOMY_PIXELS = 2 * LETTER_PIXELS + LABEL_MARGIN;
const CROWDED_DIGIT_PIXELS = 5;

interface Range {
  start: number;
  end: number;
}

function placed({ start, end }: Range, outer: Range): CSSProperties {
  const share = (cycles: number): string => `${(100 * cycles) / (outer.end - outer.start)}%`;
  return { left: share(start - outer.start), width: share(end - start) };
}

function spanTitle(recording: Recording, level: Level, span: Span): string {
  if (level === 'block' && span.block !== NONE)
    return `Block ${span.block}: ${counted(blockCyclesOf(recording, span), 'cycle')} with CALL`;
  const parts = positionParts(recording.program, span);
  const shown =
    level === 'phase' ? parts : parts.slice(0, level === 'round' && span.round !== NONE ? 2 : 1);
  const between = level !== 'phase' && span[level] === NONE ? `, outside the ${level}s` : '';
  return `${shown.join(' › ')}${between}: ${counted(span.end - span.start, 'cycle')}`;
}

/** As much of a span's name and cycles as fits. */
function spanLabel(level: Level, span: Span, pixels: number): ReactNode {
  const letters = Math.floor((pixels - LABEL_MARGIN) / LETTER_PIXELS);
  if (level !== 'phase')
    return span[level] !== NONE && String(span[level]).length <= letters && span[level];
  const name = shownName(span.phase);
  const cycles = grouped(span.end - span.start);
  if (name.length > letters) return letters > 2 && `${name.slice(0, letters - 1)}…`;
  return name.length + cycles.length < letters ? (
    <>
      {name} <small>{cycles}</small>
    </>
  ) : (
    name
  );
}

function crowdedLabel(count: number, pixels: number): ReactNode {
  const fits = String(count).length * CROWDED_DIGIT_PIXELS <= pixels;
  return count !== NONE && fits && count % 5 === 0 && count;
}

interface SpansProps extends Range {
  recording: Recording;
  level: Level;
  /** The track's width. */
  pixels: number;
  /** Whether only every fifth span has room for its number. */
  crowded: boolean;
}

function SpanBox({
  span,
  recording,
  level,
  pixels,
  crowded,
  start,
  end,
  ...marks
}: SpansProps & { span: Span }): ReactNode {
  const width = (pixels * (span.end - span.start)) / (end - start);
  return (
    <div
      className={styles.span}
      style={placed(span, { start, end })}
      title={spanTitle(recording, level, span)}
      data-tone={level === 'phase' ? toneOf(span.phase, recording.timeline.phases) : undefined}
      data-between={(level !== 'phase' && span[level] === NONE) || undefined}
      data-interrupt={(level === 'phase' && isInterruptName(span.phase)) || undefined}
      data-crowded={crowded || undefined}
      {...marks}
    >
      {crowded && level !== 'phase'
        ? crowdedLabel(span[level], width)
        : spanLabel(level, span, width)}
    </div>
  );
}

/** Stays as it is while the playhead moves over it. */
const Spans = memo(function Spans(props: SpansProps): ReactNode {
  const {
    recording: { timeline },
    level,
  } = props;
  const selectedPhase = useDebugger(({ selection }) => selection?.phase);
  if (timeline.spanCount(level, props) > MOST_SPANS)
    return <div className={styles.span} style={{ width: '100%' }} />;
  return (
    <div className={styles.spans}>
      {timeline.spans(level, props).map((span, index) => (
        <SpanBox
          key={index}
          {...props}
          span={span}
          data-selected={(level === 'phase' && span.phase === selectedPhase) || undefined}
        />
      ))}
    </div>
  );
});

interface TrackProps {
  recording: Recording;
  level: Level;
  /** The cycles that the track's width stands for. */
  range: Range;
  cycle: number;
}

/** One level of the timeline. A click goes to the start of a span, and a drag to any cycle. */
export function Track({ recording, level, range, cycle }: TrackProps): ReactNode {
  const { timeline, program } = recording;
  const track = useRef<HTMLDivElement>(null);
  const pixels = useSize(track).width;
  const spans = {
    recording,
    level,
    start: range.start,
    end: range.end,
    pixels,
    crowded: level !== 'phase' && pixels < ROOMY_PIXELS * timeline.spanCount(level, range),
  };
  const stopwatchStart = useDebugger((state) => state.stopwatchStart);
  const press = useRef<{ x: number; dragging: boolean }>(undefined);
  const inRange = (at: number): number => Math.max(range.start, Math.min(range.end, at));
  const [timedStart, timedEnd] = [stopwatchStart ?? cycle, cycle]
    .map(inRange)
    .sort((left, right) => left - right);

  function cycleUnder({ clientX, currentTarget }: PointerEvent): number {
    const { left, width } = currentTarget.getBoundingClientRect();
    return Math.min(
      range.end - 1,
      inRange(Math.round(range.start + ((clientX - left) / width) * (range.end - range.start))),
    );
  }

  function move(event: PointerEvent): void {
    if (!press.current) return;
    press.current.dragging ||= Math.abs(event.clientX - press.current.x) >= DRAG_PIXELS;
    if (press.current.dragging) jumpTo(cycleUnder(event));
  }

  function release(event: PointerEvent): void {
    if (press.current?.dragging !== false) return;
    const span = timeline.spanAt(level, cycleUnder(event));
    jumpTo(span.start);
    if (level === 'phase')
      select({ label: shownName(span.phase), addresses: [], phase: span.phase });
  }

  return (
    <div
      ref={track}
      className={clsx(styles.track, level === 'phase' && styles.phases)}
      role="slider"
      tabIndex={0}
      aria-label={`${level}s`}
      aria-valuemin={range.start}
      aria-valuemax={range.end}
      aria-valuenow={cycle}
      aria-valuetext={positionText(program, timeline.spanAt('phase', cycle))}
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        press.current = { x: event.clientX, dragging: false };
      }}
      onPointerMove={move}
      onPointerUp={release}
      onLostPointerCapture={() => (press.current = undefined)}
      onKeyDown={(event) => {
        // Left and Right step by the chosen unit here as everywhere; Up and Down by this level.
        if (event.key === 'ArrowUp' || event.key === 'ArrowDown')
          stepBy(event.key === 'ArrowUp' ? 1 : -1, level);
      }}
    >
      <Spans {...spans} />
      {level !== 'phase' && (
        <SpanBox {...spans} span={timeline.spanAt(level, cycle)} data-current />
      )}
      {timedStart < timedEnd && (
        <div className={styles.timed} style={placed({ start: timedStart, end: timedEnd }, range)} />
      )}
      <div
        className={styles.playhead}
        style={{
          left: `min(${placed({ start: cycle, end: cycle }, range).left ?? 0}, 100% - 3px)`,
        }}
      />
    </div>
  );
}
