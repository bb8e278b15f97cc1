import { useCallback, useMemo, useRef, useState } from 'react';
import type { KeyboardEvent, ReactNode } from 'react';
import { sameTrigger } from '../../../sim/debugger/breakpoints.ts';
import { cached } from '../../pictures/cached.ts';
import { toneOf } from '../../ui/tones.ts';
import { Pane } from '../../ui/Pane.tsx';
import { useBreakpoints } from '../session/breakpoint-store.ts';
import { selectedLines } from '../session/selecting.ts';
import { currentlyShown, useDebugger, useView } from '../session/store.ts';
import { useRecycledKeys, useRows, useSize } from '../use-rows.ts';
import { disassemblyRows, lineRows, unfolded } from './listing.ts';
import type { Fold, InstructionRow, LineRow, Row } from './listing.ts';
import styles from './source.module.css';
import { LabelLine, MoreLink, selectLine, SourceRow, triggerOf } from './SourceRow.tsx';
import { wrapped } from './wrap.ts';
import type { Wrapped } from './wrap.ts';

/** Pixels, as in the style sheet: a row of one line, each further line, and a character. */
const ROW_HEIGHT = 19;
const LINE_HEIGHT = 15;
const CHARACTER_WIDTH = 7.2;
/** The gutter, the scroll bar and room for a wide symbol; and what a row with code has on its right. */
const BESIDE_TEXT = 62;
const BESIDE_CODE = 46;
const FEWEST_COLUMNS = 8;
/** In place of a file: for code that has no source, or on request. */
const DISASSEMBLY = '';

const wrappings = cached<LineRow | InstructionRow, [], { width?: number; text?: Wrapped }>(
  () => ({}),
);

function textOf(row: LineRow | InstructionRow, width: number): Wrapped {
  const kept = wrappings(row);
  if (kept.text && kept.width === width) return kept.text;
  const hasCode = row.kind === 'instruction' || row.index >= 0;
  const pixels = width - BESIDE_TEXT - (hasCode ? BESIDE_CODE : 0);
  kept.width = width;
  kept.text = wrapped(row.tokens, Math.max(FEWEST_COLUMNS, Math.floor(pixels / CHARACTER_WIDTH)));
  return kept.text;
}

/** Where each row begins, and last where the listing ends. */
function rowTops(rows: Row[], width: number): number[] {
  const tops = [0];
  for (const row of rows) {
    const lineCount = 'tokens' in row && width > 0 ? textOf(row, width).lineCount : 1;
    tops.push(tops[tops.length - 1] + ROW_HEIGHT + (lineCount - 1) * LINE_HEIGHT);
  }
  return tops;
}

interface Listing {
  rows: Row[];
  isOpen: (row: LineRow) => boolean;
  fold: (row: LineRow, open: boolean) => void;
}

/** While stepping by instruction the present line is unfolded, unless the user folds it. */
function useListing(path: string): Listing {
  const { recording, moment } = useView();
  const byInstruction = useDebugger(({ unit }) => unit === 'instruction');
  const [chosen, setChosen] = useState<ReadonlyMap<string, Fold>>(new Map());
  const lines = lineRows(recording, path);
  const presentIndex = recording.lines.indexAt(moment.pc);

  const foldOf = (row: LineRow): Fold =>
    (chosen.size > 0 ? chosen.get(`${row.path}:${row.line}`) : undefined) ??
    (byInstruction && row.index === presentIndex ? 'page' : 'closed');
  const fold = useCallback((row: LineRow, open: boolean) => {
    setChosen((before) =>
      new Map(before).set(`${row.path}:${row.line}`, open ? 'whole' : 'closed'),
    );
  }, []);
  const rows =
    path === DISASSEMBLY
      ? disassemblyRows(recording, moment.pc)
      : unfolded(recording, lines, foldOf, moment.pc);
  return { rows, isOpen: (row) => foldOf(row) !== 'closed', fold };
}

export function SourcePane(): ReactNode {
  const { recording, moment, trace } = useView();
  const selection = useDebugger((state) => state.selection);
  const breakpoints = useBreakpoints((state) => state.breakpoints);
  // Another file, or a line reached by key, stays in view until the chip moves.
  const [detour, setDetour] = useState<{ moment: unknown; path: string; line?: number }>();
  const visiting = detour?.moment === moment ? detour : undefined;
  const presentIndex = recording.lines.indexAt(moment.pc);
  const path = visiting?.path ?? recording.lines.lineAt(moment.pc)?.path ?? DISASSEMBLY;
  const { rows, isOpen, fold } = useListing(path);
  const marked = useMemo(
    () => selectedLines({ recording, trace }, selection),
    [recording, trace, selection],
  );

  const isPresent = (row: Row): boolean =>
    row.kind === 'line'
      ? row.index >= 0 && row.index === presentIndex
      : row.kind === 'instruction' && row.byteAddress === moment.pc;
  const here = rows.findLastIndex(isPresent);
  const cursor = rows.findIndex(
    (row) =>
      row.kind === 'line' && row.path === selection?.line?.path && row.line === selection.line.line,
  );
  const scroller = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(scroller);
  const tops = rowTops(rows, width);
  const follow = visiting?.line === undefined ? Math.max(here, 0) : cursor;
  const inView = useRows({
    scroller,
    height,
    count: rows.length,
    topOf: (index) => tops[index],
    follow,
    occasion: `${path} ${moment.cycle}`,
  });

  function onKeyDown(event: KeyboardEvent): void {
    const hasCode = (row: Row): row is LineRow => row.kind === 'line' && row.index >= 0;
    const from = cursor < 0 ? here : cursor;
    const chosen = rows.at(cursor);
    if (event.key === 'Enter' && cursor >= 0 && chosen?.kind === 'line')
      fold(chosen, !isOpen(chosen));
    if (event.key !== 'ArrowUp' && event.key !== 'ArrowDown') return;
    event.preventDefault();
    const next =
      event.key === 'ArrowDown'
        ? rows.slice(from + 1).find(hasCode)
        : rows.slice(0, Math.max(from, 0)).findLast(hasCode);
    if (!next) return;
    selectLine(next);
    setDetour({ moment, path, line: next.line });
  }

  const keys = useRecycledKeys(inView.map((index) => rows[index]));

  function drawRow(index: number, place: number): ReactNode {
    const row = rows[index];
    if (row.kind === 'more') return <MoreLink key={row.side} row={row} onFold={fold} />;
    if (row.kind === 'label') return <LabelLine key={row.name + String(index)} row={row} />;
    const trigger = triggerOf(row);
    const isLine = row.kind === 'line';
    const phase = isLine ? row.phase : undefined;
    return (
      <SourceRow
        key={keys[place]}
        row={row}
        tokens={textOf(row, width).tokens}
        now={index === here ? 'here' : isPresent(row) ? 'within' : undefined}
        open={isLine && isOpen(row)}
        hasBreakpoint={
          trigger !== undefined && breakpoints.some((each) => sameTrigger(each.trigger, trigger))
        }
        picked={
          index === cursor
            ? 'selected'
            : isLine && row.index >= 0 && marked.has(row.index)
              ? 'marked'
              : undefined
        }
        tone={phase === undefined ? undefined : toneOf(phase, recording.timeline.phases)}
        onFold={fold}
      />
    );
  }

  const files = useMemo(
    () => (
      <select
        aria-label="Source file"
        value={path}
        onChange={({ target }) =>
          setDetour({ moment: currentlyShown().view.moment, path: target.value })
        }
      >
        <option value={DISASSEMBLY}>Disassembly</option>
        {recording.program.debug.sources.map((source) => (
          <option key={source.path}>{source.path}</option>
        ))}
      </select>
    ),
    [recording, path],
  );

  return (
    <Pane
      title="Source"
      canMaximise
      hideTitle
      controls={files}
      aside={<span className="muted">cycles</span>}
    >
      <div
        ref={scroller}
        className={styles.scroller}
        role="group"
        aria-label="Listing"
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        <div style={{ height: tops[rows.length], paddingTop: tops[inView[0]] }}>
          {inView.map(drawRow)}
        </div>
      </div>
    </Pane>
  );
}
