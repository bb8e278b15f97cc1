import type { ReactNode } from 'react';
import { bytesAt, wordHex } from '../../../sim/run/words.ts';
import { Figure } from '../Figure.tsx';
import { HexText } from '../HexText.tsx';
import { isSelected } from '../picture.ts';
import { roundCaption } from '../round-tab.tsx';
import type { RoundProps } from '../round-tab.tsx';
import { Target } from '../Target.tsx';
import { MOST_LINES, partAt } from './flow-model.ts';
import type { Line, Part, WordFlow } from './flow-model.ts';
import { flowNews, partTitle, rotationsOf, rotationText } from './flow-text.ts';
import type { Rotation } from './operations.ts';

const TOP = 22;
const HEIGHT = 254;
const WORDS_WIDTH = 172;
const LINES_LEFT = 184;
const LINE_WIDTH = 413;
const HEX_LEFT = 186;
const STRIP_LEFT = 268;
const BYTE_PITCH = 12;
const BIT_PITCH = 5;

type Props = RoundProps<WordFlow>;

/** Sixteen words lie in a square, with their digits on two lines. Fewer lie in a column. */
function Words({
  view,
  round,
  model,
  part,
  selection,
  onSelect,
}: Props & { part: Part }): ReactNode {
  const { words } = model;
  const columns = words.length > 8 ? 4 : 1;
  const [across, down] = [WORDS_WIDTH / columns, HEIGHT / Math.ceil(words.length / columns)];
  const [width, height] = [across - 3, down - 3];
  const isLive = view.trace.span.start === round.span.start;
  return words.map((word, index) => {
    const { name, addresses } = word;
    const [bytes, before] = [view.moment, view.before].map(({ data }) =>
      isLive ? bytesAt(data, addresses) : word.bytes,
    );
    const inHand = part.inHand.includes(word);
    const half = bytes.length / 2;
    return (
      <Target
        key={name}
        x={3 + (index % columns) * across}
        y={TOP + Math.floor(index / columns) * down}
        {...{ width, height }}
        tone="teal"
        label={`${name} = ${wordHex(bytes)}${inHand ? ', in hand' : ''}`}
        selected={isSelected(selection, addresses)}
        onPick={() => onSelect({ label: name, addresses, byte: addresses[0] })}
      >
        <rect
          {...{ width, height }}
          rx={5}
          fill={inHand ? 'var(--now-soft)' : 'var(--soft)'}
          stroke={inHand ? 'var(--now)' : 'none'}
          strokeWidth={2.5}
        />
        {columns === 1 ? (
          <>
            <text x={7} y={height / 2 + 4.5} fontSize={13} fontWeight={700} fill="var(--ink)">
              {name}
            </text>
            <HexText x={width - 7} y={height / 2 + 4.5} textAnchor="end" {...{ bytes, before }} />
          </>
        ) : (
          <g textAnchor="middle">
            <text x={width / 2} y={18} fontSize={13} fontWeight={700} fill="var(--ink)">
              {name}
            </text>
            <HexText x={width / 2} y={37} bytes={bytes.slice(half)} before={before.slice(half)} />
            <HexText
              x={width / 2}
              y={51}
              bytes={bytes.slice(0, half)}
              before={before.slice(0, half)}
            />
          </g>
        )}
      </Target>
    );
  });
}

/** A byte is hollow while it is free. What costs cycles is solid. */
function ByteMark({ x, moved }: { x: number; moved: boolean }): ReactNode {
  return (
    <rect
      data-tone={moved ? 'violet' : 'green'}
      x={x}
      y={-6.5}
      width={BYTE_PITCH - 3}
      height={13}
      rx={2}
      fill={moved ? 'var(--ink)' : 'var(--soft)'}
      stroke="var(--ink)"
    />
  );
}

function BitMark({ x }: { x: number }): ReactNode {
  return (
    <rect data-tone="coral" x={x} y={-7} width={BIT_PITCH - 2} height={14} fill="var(--ink)" />
  );
}

function Strip({ bytes, paidBits, movesBytes, cycles }: Rotation): ReactNode {
  const signLeft = STRIP_LEFT + bytes * BYTE_PITCH;
  const hasSign = bytes > 0 && paidBits !== 0;
  return (
    <>
      {Array.from({ length: bytes }, (_, at) => (
        <ByteMark key={at} x={STRIP_LEFT + at * BYTE_PITCH} moved={movesBytes} />
      ))}
      {hasSign && (
        <text x={signLeft + 4} y={4} textAnchor="middle">
          {paidBits > 0 ? '+' : '−'}
        </text>
      )}
      {Array.from({ length: Math.abs(paidBits) }, (_, at) => (
        <BitMark key={at} x={signLeft + (hasSign ? 11 : 0) + at * BIT_PITCH} />
      ))}
      <text x={LINE_WIDTH - 6} y={4.5} textAnchor="end" fontSize={13} fontWeight={700}>
        {cycles}
      </text>
    </>
  );
}

function LineRow({
  line,
  y,
  height,
  inPart,
  view,
  selection,
  onSelect,
}: Props & { line: Line; y: number; height: number; inPart: boolean }): ReactNode {
  const { formula, rotation, bytes, addresses, start, end } = line;
  const { cycle } = view.moment;
  const [isMade, isNow] = [end <= cycle, start <= cycle && cycle < end];
  const hex = wordHex(bytes);
  const label = `${formula}: ${isMade ? 'made' : 'will make'} ${hex}.${rotation ? ` ${rotationText(rotation)}` : ''}`;
  return (
    <Target
      x={LINES_LEFT}
      {...{ y, height, label }}
      width={LINE_WIDTH}
      selected={selection?.label === formula && inPart}
      onPick={() => onSelect({ label: formula, addresses, byte: addresses[0] })}
    >
      <rect
        width={LINE_WIDTH}
        height={height}
        rx={5}
        fill={isNow ? 'var(--now-soft)' : 'none'}
        stroke={isNow ? 'var(--now)' : 'var(--line)'}
        strokeWidth={isNow ? 2.5 : 1}
      />
      <g transform={`translate(0 ${height / 2})`}>
        <text
          x={8}
          y={4.5}
          fontSize={formula.length > 26 ? 12 : 13}
          fontWeight={inPart ? 650 : 400}
          fill={inPart ? undefined : 'var(--muted)'}
        >
          {formula}
        </text>
        <text
          x={HEX_LEFT + 14}
          y={4.5}
          fontFamily="var(--mono)"
          fontStyle={isMade ? undefined : 'italic'}
          fill={isMade ? undefined : 'var(--muted)'}
        >
          {hex.length > 8 ? `${hex.slice(0, 6)}…` : hex}
        </text>
        {rotation && <Strip {...rotation} />}
      </g>
    </Target>
  );
}

export function WordFlowPicture(props: Props): ReactNode {
  const { view, round, model } = props;
  const { cycle } = view.moment;
  const part = partAt(model, cycle);
  const lines = (model.pages.find((page) => page.includes(part)) ?? []).flatMap(
    (each) => each.lines,
  );
  const pitch = HEIGHT / Math.max(lines.length, MOST_LINES - 2);
  const movesBytes = rotationsOf(model).some((rotation) => rotation.movesBytes);
  return (
    <Figure
      headline={
        movesBytes
          ? 'One loop serves every rotation, so bytes must move too.'
          : 'Whole bytes turn for free. Only odd bits cost cycles.'
      }
      caption={roundCaption(view, round, flowNews(model, part, cycle))}
    >
      <g fill="var(--muted)">
        <text x={3} y={14}>
          The words in hand
        </text>
        <text x={LINES_LEFT + 8} y={14} fontWeight={700} fill="var(--text)">
          {partTitle(model, part)}
        </text>
        <text x={LINES_LEFT + HEX_LEFT + 14} y={14}>
          Result
        </text>
        <text x={LINES_LEFT + STRIP_LEFT} y={14}>
          Rotation
        </text>
        <text x={LINES_LEFT + LINE_WIDTH - 6} y={14} textAnchor="end">
          Cycles
        </text>
      </g>
      <Words {...props} part={part} />
      {lines.map((line, index) => (
        <LineRow
          key={index}
          {...props}
          line={line}
          y={TOP + index * pitch}
          height={pitch - 3}
          inPart={part.lines.includes(line)}
        />
      ))}
      <g transform={`translate(${LINES_LEFT + 8} 289)`} fill="var(--muted)">
        <text y={4} fontStyle="italic">
          Italic: still to be made
        </text>
        <ByteMark x={160} moved={movesBytes} />
        <text x={175} y={4}>
          {movesBytes ? 'a byte, moved' : 'a byte, free'}
        </text>
        <BitMark x={280} />
        <text x={289} y={4}>
          a bit, paid for
        </text>
      </g>
    </Figure>
  );
}
