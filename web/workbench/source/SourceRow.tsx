import { clsx } from 'clsx';
import { memo } from 'react';
import type { ReactNode } from 'react';
import type { Trigger } from '../../../sim/debugger/breakpoints.ts';
import { counted, grouped } from '../../../sim/text/numbers.ts';
import type { Tone } from '../../ui/tones.ts';
import { toggleBreakpoint } from '../session/breakpoint-store.ts';
import { triggerText } from '../session/breakpoint-text.ts';
import { runTo } from '../session/moves.ts';
import { lineSelection } from '../session/selecting.ts';
import { currentlyShown, select, shownDevice } from '../session/store.ts';
import type { Token } from './highlight.ts';
import type { InstructionRow, LabelRow, LineRow, MoreRow } from './listing.ts';
import styles from './source.module.css';

type CodeRow = LineRow | InstructionRow;

export function triggerOf(row: CodeRow): Trigger | undefined {
  if (row.kind === 'instruction') return { kind: 'address', byteAddress: row.byteAddress };
  return row.index < 0 ? undefined : { kind: 'line', path: row.path, line: row.line };
}

export function selectLine(row: LineRow): void {
  select(lineSelection(currentlyShown().view, row));
}

function Cost({ row }: { row: CodeRow }): ReactNode {
  if (row.kind === 'instruction') return <span className={styles.cycles}>{row.cycles}</span>;
  if (row.cycles === undefined) return null;
  const title = `Runs ${counted(row.visits, 'time')} for this message, ${counted(Math.round(row.cycles * row.visits), 'cycle')} in all`;
  return (
    <span className={styles.cycles} title={title}>
      {grouped(row.cycles)}
    </span>
  );
}

interface SourceRowProps {
  row: CodeRow;
  /** The row's, broken into lines. */
  tokens: Token[];
  /** `here`: the next instruction is this row. `within`: it is among those unfolded below. */
  now: 'here' | 'within' | undefined;
  open: boolean;
  hasBreakpoint: boolean;
  /** `selected`: picked here. `marked`: it belongs to what was picked elsewhere. */
  picked: 'selected' | 'marked' | undefined;
  tone: Tone | undefined;
  onFold: (row: LineRow, open: boolean) => void;
}

export const SourceRow = memo(function SourceRow({
  row,
  tokens,
  now,
  open,
  hasBreakpoint,
  picked,
  tone,
  onFold,
}: SourceRowProps): ReactNode {
  const trigger = triggerOf(row);
  const isLine = row.kind === 'line';
  const number = isLine ? row.line : undefined;
  return (
    <div
      className={styles.row}
      data-line={number}
      data-tone={tone}
      data-within={now === 'within' || undefined}
      data-selected={picked === 'selected' || undefined}
      data-marked={picked === 'marked' || undefined}
      aria-current={now === 'here' ? 'step' : undefined}
    >
      {trigger ? (
        <button
          className={styles.gutter}
          tabIndex={-1}
          aria-label={`Breakpoint at ${triggerText(shownDevice(), trigger)}`}
          aria-pressed={hasBreakpoint}
          onClick={() => toggleBreakpoint(trigger)}
        >
          {number}
        </button>
      ) : (
        <span className={styles.gutter}>{number}</span>
      )}
      <span
        className={styles.code}
        title={trigger && 'Double-click to run to here'}
        onClick={isLine && trigger ? () => selectLine(row) : undefined}
        onDoubleClick={trigger && (() => runTo(trigger))}
      >
        {tokens.map(({ kind, text }, index) =>
          kind === 'plain' ? (
            text
          ) : (
            <span key={index} className={styles[kind]}>
              {text}
            </span>
          ),
        )}
      </span>
      {isLine && row.unfolds && (
        <button
          className={styles.fold}
          tabIndex={-1}
          aria-label={`Instructions of line ${row.line}`}
          aria-expanded={open}
          onClick={() => onFold(row, !open)}
        />
      )}
      <Cost row={row} />
    </div>
  );
});

export function MoreLink({
  row,
  onFold,
}: { row: MoreRow } & Pick<SourceRowProps, 'onFold'>): ReactNode {
  return (
    <button
      className={clsx(styles.row, styles.more)}
      tabIndex={-1}
      onClick={() => onFold(row.of, true)}
    >
      … {row.count} more {row.side}
    </button>
  );
}

export function LabelLine({ row }: { row: LabelRow }): ReactNode {
  return (
    <div className={styles.row}>
      <span className={styles.gutter} />
      <span className={clsx(styles.code, styles.label)}>{row.name}:</span>
    </div>
  );
}
