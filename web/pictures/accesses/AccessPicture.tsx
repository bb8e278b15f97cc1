/** The access map: time runs across and SRAM up, with a mark for each load and store. */
import { clsx } from 'clsx';
import { ZoomIn, ZoomOut } from 'lucide-react';
import { useMemo, useState } from 'react';
import type { KeyboardEvent, MouseEvent, ReactNode } from 'react';
import { regionsOf } from '../../../sim/debugger/meaning.ts';
import type { View } from '../../../sim/debugger/view.ts';
import type { Program } from '../../../sim/run/program.ts';
import { counted, grouped } from '../../../sim/text/numbers.ts';
import { Button } from '../../ui/Button.tsx';
import { toneOf } from '../../ui/tones.ts';
import { useKeys } from '../../ui/use-keys.ts';
import { Figure } from '../Figure.tsx';
import type { PictureProps } from '../picture.ts';
import { Target } from '../Target.tsx';
import { useRoom } from '../use-room.ts';
import { accessNear, countBefore, layoutOf, markOf, scaleFor, yOf } from './layout.ts';
import type { Layout } from './layout.ts';
import {
  accessMap,
  bandLabel,
  bandOf,
  steadyPointer,
  POINTERS,
  NAMED_INSTRUCTION_CYCLES,
} from './map-model.ts';
import type { Access, AccessMap } from './map-model.ts';
import { accessText, cyclesSaved, mapHeadline, trafficText } from './map-story.ts';
import styles from './map.module.css';
import { Axis, Legend, Saving, LETTER_WIDTH, Marks, NowLine, Phases } from './Plot.tsx';
import { pageAt, zoomsFor } from './zoom.ts';

const NAMES_WIDTH = 76;
const TOP = 20;
const BOTTOM = 42;
/** Above the bands, where the map names every instruction. */
const CODE_HEIGHT = 92;
const LINE = 13;
/** From this width on, the controls fit beside the legend. */
const CORNER_WIDTH = 540;

type Props = Omit<PictureProps, 'core'>;

/** A long name takes two lines if its band has room, and is cut otherwise. */
function nameLines(name: string, height: number): string[] {
  const most = Math.floor((NAMES_WIDTH - 6) / LETTER_WIDTH) + 1;
  const lines = name.length > most && height > 2 * LINE ? name.split(/ (.*)/, 2) : [name];
  return lines.map((line) => (line.length > most ? `${line.slice(0, most - 1)}…` : line));
}

function BandNames({
  layout,
  program,
  choices,
  onChoose,
}: { layout: Layout; program: Program } & Pick<Props, 'choices' | 'onChoose'>): ReactNode {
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

/** The selected bytes, as stripes behind all their accesses. */
function Selected({
  layout: { bands, box },
  selection,
}: { layout: Layout } & Pick<Props, 'selection'>): ReactNode {
  const stripes = (selection?.addresses ?? []).map((address) => {
    const band = bandOf(bands, address);
    if (!band) return '';
    return `M${box.x} ${yOf(band, address)}h${box.width}V${yOf(band, address + 1)}H${box.x}z`;
  });
  return (
    <path className={styles.still} d={stripes.join('')} fill="var(--selected)" opacity={0.2} />
  );
}

function Tip({
  layout,
  program,
  access,
}: {
  layout: Layout;
  program: Program;
  access: Access;
}): ReactNode {
  const { box } = layout;
  const mark = markOf(layout, access);
  const [code, effect] = accessText(program, access);
  const width = Math.max(code.length * 7, effect.length * 6.2, 90) + 16;
  const height = 3 * LINE + 12;
  const x = Math.max(1, Math.min(mark.x - width / 2, box.x + box.width - width));
  const y = mark.y > height + 10 ? mark.y - height - 9 : mark.y + mark.height + 9;
  return (
    <g className={styles.still}>
      <rect
        {...{ x: mark.x - 3, y: mark.y - 3, width: mark.width + 6, height: mark.height + 6 }}
        rx={3}
        fill="none"
        stroke="var(--text)"
        strokeWidth={1.5}
      />
      <g transform={`translate(${x} ${y})`} fill="var(--panel)" role="tooltip">
        <rect {...{ width, height }} rx={5} fill="var(--text)" />
        <text className={styles.code} x={8} y={LINE + 2} fontWeight={700}>
          {code}
        </text>
        <text x={8} y={2 * LINE + 3}>
          {effect}
        </text>
        <text x={8} y={3 * LINE + 4}>
          at cycle {grouped(access.cycle)}
        </text>
      </g>
    </g>
  );
}

/** Takes the mouse and the keys. It keeps the hover to itself, so that nothing else is drawn again. */
function Surface({
  map,
  layout,
  view,
  onJump,
}: { map: AccessMap; layout: Layout } & Pick<Props, 'view' | 'onJump'>): ReactNode {
  const [point, setPoint] = useState<DOMPoint>();
  const hovered = point && accessNear(map, layout, point.x, point.y);
  const { cycle } = view.moment;
  const pointOf = ({ clientX, clientY, currentTarget }: MouseEvent<SVGRectElement>): DOMPoint =>
    new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM()?.inverse());

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'ArrowUp')
      onJump(map.accesses.at(countBefore(map, cycle + 1))?.cycle ?? map.end);
    else if (event.key === 'ArrowDown')
      onJump(map.accesses.findLast((access) => access.cycle < cycle)?.cycle ?? map.start - 1);
    else return;
    event.preventDefault();
  }

  return (
    <>
      <rect
        className={styles.surface}
        {...layout.box}
        role="slider"
        tabIndex={0}
        aria-label="Moment in the access map. Up goes to the next access, and Down to the one before"
        aria-valuemin={map.start}
        aria-valuemax={map.end}
        aria-valuenow={cycle}
        onKeyDown={onKeyDown}
        onPointerMove={(event) => setPoint(pointOf(event))}
        onPointerLeave={() => setPoint(undefined)}
        onClick={(event) => {
          const { x, y } = pointOf(event);
          onJump(accessNear(map, layout, x, y)?.cycle ?? layout.cycleAt(x));
        }}
      />
      {hovered && <Tip layout={layout} program={view.recording.program} access={hovered} />}
    </>
  );
}

function captionOf({ recording, moment }: View, map: AccessMap): string {
  const lead = 'Time runs across and SRAM up.';
  const next = map.accesses.at(countBefore(map, moment.cycle));
  if (!next) return `${lead} No more loads or stores follow in this stretch.`;
  const wait = next.cycle - moment.cycle;
  const when = wait === 0 ? 'Next' : `In ${counted(wait, 'cycle')}`;
  const [code, effect] = accessText(recording.program, next);
  return `${lead} ${when}, ${next.instruction ? `“${code}”` : 'a call or interrupt'} ${effect}.`;
}

export function AccessPicture(props: Props): ReactNode {
  const { view, rival, choices, onChoose } = props;
  const { recording, moment } = view;
  const [ref, { width, height }] = useRoom();
  const views = rival ? [view, rival] : [view];
  const { zooms, zoom } = zoomsFor(
    views.map((each) => each.recording.timeline),
    choices.zoom,
  );
  const maps = views.map((each) =>
    accessMap(
      each.recording,
      pageAt(each.recording.timeline, zoom, each.moment.cycle),
      choices.band,
    ),
  );
  const [map] = maps;
  const codeHeight =
    zoom.unit === 'cycle' && zoom.count <= NAMED_INSTRUCTION_CYCLES ? CODE_HEIGHT : 0;
  const plotHeight = height - TOP - BOTTOM;
  const { across, byteHeight } = scaleFor(maps, plotHeight - codeHeight);
  const layout = useMemo(() => {
    const box = { x: NAMES_WIDTH, y: TOP, width: width - NAMES_WIDTH - 2, height: plotHeight };
    return layoutOf(map, { across, byteHeight }, box);
  }, [map, across, byteHeight, width, plotHeight]);
  const pointer =
    choices.pointer === 'none'
      ? undefined
      : (POINTERS.find((name) => name === choices.pointer) ?? steadyPointer(map));

  const place = zooms.indexOf(zoom);
  const zoomBy = (steps: number) => (): void =>
    onChoose({ zoom: zooms[Math.max(0, Math.min(zooms.length - 1, place + steps))].id });
  useKeys((key) => (key === 'z' ? zoomBy(1) : key === 'Z' ? zoomBy(-1) : undefined));
  const saved = cyclesSaved(map, maps[maps.length - 1]);

  const controls = (
    <div className={clsx(styles.controls, width >= CORNER_WIDTH && styles.inCorner)}>
      <select
        aria-label="Pointer to follow"
        title="Pointer to follow"
        value={pointer ?? 'none'}
        onChange={({ target }) => onChoose({ pointer: target.value })}
      >
        {[...POINTERS, 'none'].map((name) => (
          <option key={name} value={name}>
            {name === 'none' ? 'No path' : `Path of ${name}`}
          </option>
        ))}
      </select>
      <Button small look="quiet" icon={ZoomOut} label="Zoom out (Shift Z)" onClick={zoomBy(-1)} />
      <select
        aria-label="Zoom"
        value={zoom.id}
        onChange={({ target }) => onChoose({ zoom: target.value })}
      >
        {zooms.map(({ id, label }) => (
          <option key={id} value={id}>
            {label}
          </option>
        ))}
      </select>
      <Button small look="quiet" icon={ZoomIn} label="Zoom in (Z)" onClick={zoomBy(1)} />
    </div>
  );

  return (
    <Figure
      headline={mapHeadline(map)}
      caption={captionOf(view, map)}
      canvasRef={ref}
      {...{ controls, width, height }}
    >
      <Phases {...{ map, layout }} names={recording.timeline.phases} />
      <Marks {...{ map, layout, pointer }} />
      <Selected layout={layout} selection={props.selection} />
      <Axis layout={layout} />
      <Legend x={NAMES_WIDTH} y={height - 7} pointer={pointer} />
      {saved > 0 && <Saving {...{ map, layout, saved }} />}
      <BandNames {...{ layout, choices, onChoose }} program={recording.program} />
      <NowLine layout={layout} cycle={moment.cycle} />
      <Surface {...{ map, layout, view }} onJump={props.onJump} />
    </Figure>
  );
}
