import { Flame } from 'lucide-react';
import { memo, useMemo, useRef } from 'react';
import type { CSSProperties, ReactNode } from 'react';
import { heatBefore, logAccesses } from '../../../sim/debugger/heat.ts';
import { regionsOf } from '../../../sim/debugger/meaning.ts';
import { windowAt } from '../../../sim/debugger/trace.ts';
import type { View } from '../../../sim/debugger/view.ts';
import { sramBytes } from '../../../sim/device/devices.ts';
import { inSram } from '../../../sim/device/memory-map.ts';
import { addressRange } from '../../../sim/run/words.ts';
import { shownName } from '../../../sim/text/names.ts';
import { grouped, hexDigits } from '../../../sim/text/numbers.ts';
import { memoByValue } from '../../pictures/memo.ts';
import { Button } from '../../ui/Button.tsx';
import { Pane } from '../../ui/Pane.tsx';
import { byteGridProps } from '../byte-grid.ts';
import { FOLLOWED, prefer, select, useDebugger, useShown, useView } from '../session/store.ts';
import type { Followed } from '../session/store.ts';
import { useRecycledKeys, useRows, useSize } from '../use-rows.ts';
import { followedAddress, memoryRow } from './memory-model.ts';
import type { MemoryRow, RowSource } from './memory-model.ts';
import styles from './memory.module.css';

interface MemoryRowProps {
  row: MemoryRow;
  cellWidth: number;
}

function MemoryRowView({ row: { address, runs, label }, cellWidth }: MemoryRowProps): ReactNode {
  return (
    <div className={styles.row}>
      <span className={styles.address}>{hexDigits(address, 4)}</span>
      {runs.map(({ first, values, look }, index) => (
        <span
          key={index}
          className={styles.run}
          style={{ width: values.length * cellWidth }}
          data-address={first}
          data-bytes={values.length}
          data-tone={look.tone}
          data-word={look.word === first || undefined}
          data-changed={look.changed || undefined}
          data-last={look.last}
          data-picked={look.picked}
          data-heat={look.heat}
        >
          {values.map((value) => hexDigits(value, 2)).join(' ')}
        </span>
      ))}
      <span className={styles.label} title={label}>
        {label}
      </span>
    </div>
  );
}

/** A step changes one row at most, and comparing is far cheaper than rendering. */
const SteadyMemoryRow = memoByValue(MemoryRowView);

const ROW_HEIGHT = 19;
/** Pixels: the address, the label and the scroll bar together, and a byte at its narrowest and widest. */
const BESIDE_BYTES = 120;
const NARROWEST_CELL = 17.5;
const WIDEST_CELL = 24;
/** The heat map counts from the start of the block, or from this far back in a runaway. */
const HEAT_CYCLES = 1_000_000;

function useHeat({ recording, moment }: View): RowSource['heat'] {
  const wanted = useDebugger((state) => state.heatMap);
  const { start, end } = windowAt(recording, 'block', moment.cycle, HEAT_CYCLES);
  const log = useMemo(
    () => (wanted ? logAccesses(recording, { start, end }) : undefined),
    [wanted, recording, start, end],
  );
  if (!log) return undefined;
  const heat = heatBefore(moment.device, log, moment.cycle);
  const most = heat.reads.reduce(
    (highest, reads, address) =>
      inSram(moment.device, address) ? Math.max(highest, reads + heat.writes[address]) : highest,
    0,
  );
  return { ...heat, most };
}

const Controls = memo(function Controls(): ReactNode {
  const program = useShown(({ view }) => view.recording.program);
  const followed = useDebugger((state) => state.followed);
  const heatMap = useDebugger((state) => state.heatMap);
  const regions = regionsOf(program).sort((left, right) => left.address - right.address);

  function goToRegion(index: number): void {
    const { name, address, bytes } = regions[index];
    select({ label: shownName(name), addresses: addressRange(address, bytes), byte: address });
  }

  return (
    <>
      <select
        aria-label="What SRAM follows"
        title="What SRAM follows (F)"
        value={followed}
        onChange={(event) => prefer({ followed: event.target.value as Followed })}
      >
        {FOLLOWED.map((option) => (
          <option key={option} value={option}>
            Follow {option === 'access' ? 'accesses' : option}
          </option>
        ))}
      </select>
      <select
        aria-label="Go to a region"
        value=""
        onChange={(event) => goToRegion(Number(event.target.value))}
      >
        <option value="" hidden>
          Region
        </option>
        {regions.map(({ name, bytes }, index) => (
          <option key={index} value={index}>
            {shownName(name)}, {grouped(bytes)} B
          </option>
        ))}
      </select>
      <Button
        small
        icon={Flame}
        aria-pressed={heatMap}
        title="Loads and stores of each byte so far in this block (H)"
        onClick={() => prefer({ heatMap: !heatMap })}
      >
        Heat
      </Button>
    </>
  );
});

export function MemoryPane(): ReactNode {
  const view = useView();
  const { moment, recording } = view;
  const { device } = moment;
  const selection = useDebugger((state) => state.selection);
  const followed = useDebugger((state) => state.followed);
  const regions = useMemo(() => regionsOf(recording.program), [recording]);
  const heat = useHeat(view);

  const scroller = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(scroller);
  const room = width - BESIDE_BYTES;
  const rowBytes = [32, 16].find((bytes) => bytes * NARROWEST_CELL <= room) ?? 8;
  const cellWidth = Math.max(NARROWEST_CELL, Math.min(WIDEST_CELL, room / rowBytes));
  const count = sramBytes(device) / rowBytes;
  // A selected byte is what the user is looking at, so it goes before what is followed.
  const target =
    selection?.addresses.find(
      (address) => inSram(device, address) && (selection.byte ?? address) === address,
    ) ?? followedAddress(moment, followed);
  const follow = inSram(device, target) ? Math.floor((target - device.sramStart) / rowBytes) : -1;
  const inView = useRows({
    scroller,
    height,
    count,
    topOf: (index) => index * ROW_HEIGHT,
    follow,
    occasion: selection,
  });
  const keys = useRecycledKeys(inView);
  const sizes = {
    height: count * ROW_HEIGHT,
    paddingTop: (inView.at(0) ?? 0) * ROW_HEIGHT,
    '--cell-width': `${cellWidth}px`,
  } as CSSProperties;

  const legend = heat ? (
    <p className={styles.legend}>hottest: {grouped(heat.most)} accesses in this block</p>
  ) : (
    <p className={styles.legend}>
      <span className={styles.read}>last read</span>
      <span className={styles.write}>last write</span>
    </p>
  );

  return (
    <Pane title="SRAM" canMaximise controls={<Controls />} aside={legend}>
      <div
        ref={scroller}
        className={styles.scroller}
        aria-label="SRAM bytes"
        {...byteGridProps({
          first: device.sramStart,
          last: device.ramEnd,
          rowBytes,
          home: inSram(device, target) ? target : device.sramStart,
        })}
      >
        <div style={sizes}>
          {inView.map((index, place) => (
            <SteadyMemoryRow
              key={keys[place]}
              cellWidth={cellWidth}
              row={memoryRow(
                { view, regions, selection, heat },
                device.sramStart + index * rowBytes,
                rowBytes,
              )}
            />
          ))}
        </div>
      </div>
    </Pane>
  );
}
