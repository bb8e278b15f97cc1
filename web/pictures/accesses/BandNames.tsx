/** The names down the map's left side. Picking one shows its band alone. */
import type { ReactNode } from 'react';
import { regionsOf } from '../../../sim/debugger/meaning.ts';
import type { Program } from '../../../sim/run/program.ts';
import { counted, grouped } from '../../../sim/text/numbers.ts';
import { toneOf } from '../../ui/tones.ts';
import type { PictureProps } from '../picture.ts';
import { Target } from '../Target.tsx';
import type { Layout } from './layout.ts';
import { bandLabel } from './map-model.ts';
import { trafficText } from './map-story.ts';
import { LETTER_WIDTH, LINE } from './Plot.tsx';

export const NAMES_WIDTH = 76;

/** A long name takes two lines if its band has room, and is cut otherwise. */
function nameLines(name: string, height: number): string[] {
  const most = Math.floor((NAMES_WIDTH - 6) / LETTER_WIDTH) + 1;
  const lines = name.length > most && height > 2 * LINE ? name.split(/ (.*)/, 2) : [name];
  return lines.map((line) => (line.length > most ? `${line.slice(0, most - 1)}…` : line));
}

export function BandNames({
  layout,
  program,
  choices,
  onChoose,
}: { layout: Layout; program: Program } & Pick<PictureProps, 'choices' | 'onChoose'>): ReactNode {
  const regions = regionsOf(program);
  const names = regions.map(({ name }) => name);
  return layout.bands.map((band) => {
    const { name, first, end, top, height } = band;
    const { bytes = 0 } = regions.find((region) => region.name === name) ?? {};
    const size =
      end - first < bytes
        ? `${grouped(end - first)} of ${grouped(bytes)}`
        : counted(end - first, 'byte');
    const isAlone = choices.band === name;
    const lines = nameLines(bandLabel(band), height);
    const hasSize = height > (lines.length + 1) * LINE + 4;
    const firstLine = height / 2 + 4 - ((lines.length - Number(!hasSize)) * LINE) / 2;
    const width = NAMES_WIDTH - 4;
    return (
      <Target
        key={first}
        {...{ x: 1, y: top, width, height }}
        tone={toneOf(name, names)}
        label={`${bandLabel(band)}: ${trafficText([band])}. ${isAlone ? 'Show all of SRAM' : 'Show it alone'}`}
        selected={isAlone}
        onPick={() => onChoose({ band: isAlone ? 'all' : name })}
      >
        <rect {...{ width, height }} rx={4} fill="var(--soft)" />
        <g textAnchor="middle" fontSize={11.5}>
          {lines.map((line, index) => (
            <text
              key={index}
              x={width / 2}
              y={firstLine + index * LINE}
              fontWeight={650}
              fill="var(--ink)"
            >
              {line}
            </text>
          ))}
          {hasSize && (
            <text x={width / 2} y={firstLine + lines.length * LINE} fill="var(--muted)">
              {size}
            </text>
          )}
        </g>
      </Target>
    );
  });
}
