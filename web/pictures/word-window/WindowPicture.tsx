import type { ReactNode } from 'react';
import type { View } from '../../../sim/debugger/view.ts';
import { wordHex } from '../../../sim/run/words.ts';
import { shownName } from '../../../sim/text/names.ts';
import { hexDigits } from '../../../sim/text/numbers.ts';
import { REGISTER_COUNT } from '../../../sim/device/memory-map.ts';
import { Figure } from '../Figure.tsx';
import { isSelected } from '../picture.ts';
import { roundCaption } from '../round-tab.tsx';
import type { RoundProps } from '../round-tab.tsx';
import { Arrow } from '../sha512/Arrow.tsx';
import { flowModel } from '../sha512/flow-model.ts';
import { Flow } from '../sha512/Flow.tsx';
import { Target } from '../Target.tsx';
import { useSheet } from '../use-sheet.ts';
import { LIST_PITCH, LIST_TOP, sha1Terms, SHA2_TERMS, TermList, TermSum } from './Terms.tsx';
import type { Variable, Window } from './window-model.ts';

const ROWS = [19, 80];
const HEIGHT = 35;
/** A narrower word shows only its name. */
const DIGITS_WIDTH = 60;
const SHA1_VARIABLES = 5;

function headlineOf({ method, places }: Window): string {
  if (method === 'walk') return 'The variables stay still. Y’s window moves.';
  if (method === 'rename') return 'The variables stay still. Their names turn.';
  return places.every((address) => address < REGISTER_COUNT)
    ? 'The variables move, but never leave the registers.'
    : 'With no spare RAM to walk in, the variables move.';
}

function placeName(address: number, bytes: number, isWhole: boolean): string {
  if (!isWhole) return address < REGISTER_COUNT ? `r${address}` : hexDigits(address, 3);
  return address < REGISTER_COUNT
    ? `r${address}–r${address + bytes - 1}`
    : `0x${hexDigits(address, 4)}`;
}

export function WindowPicture({
  view,
  round,
  model,
  selection,
  onSelect,
}: RoundProps<Window>): ReactNode {
  const { method, places, before, after } = model;
  const roundView: View = { ...view, trace: round };
  const isSha1 = before.length === SHA1_VARIABLES;
  const terms = isSha1 ? sha1Terms(roundView) : SHA2_TERMS;
  const { isNarrow, size } = useSheet(LIST_TOP + terms.length * LIST_PITCH + 12);
  const pitch = (size.width - 6) / places.length;
  const width = pitch - 4;
  const hasDigits = width >= DIGITS_WIDTH;
  const left = (place: number): number => 5 + place * pitch;
  const middle = (place: number): number => left(place) + width / 2;
  const isDone = view.moment.cycle >= round.span.end;
  const fresh = after.filter(({ from }) => from === undefined);
  const moved = after.filter(({ from, place }) => from !== undefined && from !== place);
  const kept = after.length - fresh.length;
  const fate =
    moved.length > 0
      ? `${moved.length} are copied to their next places`
      : `the other ${kept} only get their next names`;
  const news = `Now “${shownName(view.moment.scene.phase)}”. From its start (above) to its end (below), ${fresh.length} words are new, and ${fate}.`;

  function box(
    { name, addresses, bytes, place }: Variable,
    row: number,
    tone: 'teal' | 'coral' | 'grey',
  ): ReactNode {
    const shown = row > 0 ? `${name}′` : name;
    const isToCome = row > 0 && tone !== 'teal' && !isDone;
    return (
      <Target
        key={shown}
        x={left(place)}
        y={ROWS[row]}
        width={width}
        height={HEIGHT}
        tone={tone}
        label={`${row > 0 ? `next ${name}` : name} = ${wordHex(bytes)}`}
        selected={isSelected(selection, addresses)}
        onPick={() => onSelect({ label: shown, addresses, byte: addresses[0] })}
      >
        <rect
          width={width}
          height={HEIGHT}
          rx={5}
          fill="var(--soft)"
          stroke={tone === 'coral' ? 'var(--ink)' : 'none'}
          strokeWidth={1.5}
          strokeDasharray={isToCome ? '4 2' : undefined}
        />
        <g textAnchor="middle">
          <text
            x={width / 2}
            y={hasDigits ? 15 : 22}
            fontSize={14}
            fontWeight={700}
            fill="var(--ink)"
          >
            {tone === 'coral' && hasDigits ? `${shown} new` : shown}
          </text>
          {hasDigits && (
            <text
              x={width / 2}
              y={29.5}
              fontFamily="var(--mono)"
              fontStyle={isToCome ? 'italic' : undefined}
            >
              {wordHex(bytes)}
            </text>
          )}
        </g>
      </Target>
    );
  }

  return (
    <Figure headline={headlineOf(model)} caption={roundCaption(view, round, news)} {...size}>
      <g transform="translate(0 4)">
        {places.map((address, place) => (
          <text key={address} x={middle(place)} y={11} textAnchor="middle" fill="var(--muted)">
            {placeName(address, before[0].bytes.length, hasDigits)}
          </text>
        ))}
        {method === 'walk' &&
          [before, after].map((variables, row) => (
            <g key={row} data-window={variables[0].place}>
              <rect
                x={left(variables[0].place) - 3}
                y={ROWS[row] - 3}
                width={variables.length * pitch + 2}
                height={HEIGHT + 6}
                rx={7}
                fill="none"
                stroke="var(--text)"
                strokeWidth={1.5}
              />
              {row === 0 && (
                <text
                  x={middle(0)}
                  y={ROWS[0] + 23}
                  textAnchor="middle"
                  fontSize={14}
                  fontWeight={700}
                >
                  ← Y
                </text>
              )}
            </g>
          ))}
        {after.map(({ name, from, place }) => {
          if (from === undefined) return undefined;
          const [top, bottom] = [ROWS[0] + HEIGHT + 4, ROWS[1] - 4];
          return from === place ? (
            <path
              key={name}
              d={`M${middle(place) - 2} ${top + 3}V${bottom - 3}m4 0V${top + 3}`}
              stroke="var(--muted)"
              strokeWidth={1.2}
            />
          ) : (
            <Arrow
              key={name}
              points={[
                [middle(from), top],
                [middle(place), bottom],
              ]}
              progress="done"
            />
          );
        })}
        {before.map((variable) => box(variable, 0, 'teal'))}
        {after.map((variable) =>
          box(
            variable,
            1,
            fresh.includes(variable) ? 'coral' : moved.includes(variable) ? 'grey' : 'teal',
          ),
        )}
        <g transform="translate(0 6)">
          {isNarrow && <TermList view={roundView} {...{ terms, selection, onSelect }} />}
          {!isNarrow &&
            (isSha1 ? (
              <TermSum view={roundView} {...{ terms, selection, onSelect }} />
            ) : (
              <Flow flow={flowModel(roundView)} slots={[]} {...{ selection, onSelect }} />
            ))}
        </g>
      </g>
    </Figure>
  );
}
