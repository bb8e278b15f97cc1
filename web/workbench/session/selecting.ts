/** What a click on a byte or a line selects, and what the selection leads to. */
import { REGISTER_COUNT } from '../../../sim/device/memory-map.ts';
import type { Trigger } from '../../../sim/debugger/breakpoints.ts';
import { addressName, meaningOf, regionsOf } from '../../../sim/debugger/meaning.ts';
import { awaitedRegisters } from '../../../sim/debugger/register-life.ts';
import { seek, touching } from '../../../sim/debugger/seek.ts';
import { READ, touchOf, WRITE } from '../../../sim/debugger/touches.ts';
import type { View } from '../../../sim/debugger/view.ts';
import { addressRange } from '../../../sim/run/words.ts';
import type { SourceLine } from '../../../sim/image/lookup.ts';
import { finish } from '../../../sim/task.ts';
import { fileName } from '../../../sim/text/paths.ts';
import type { Selection } from '../../pictures/picture.ts';

/** A byte brings its whole word along, if it is part of one yet. */
export function byteSelection(view: View, byte: number): Selection {
  const { recording, moment } = view;
  const meaning = awaitedRegisters(view).has(byte)
    ? undefined
    : meaningOf(regionsOf(recording.program), moment, byte);
  return {
    label: meaning?.word ?? addressName(moment.device, byte),
    addresses: meaning?.addresses ?? [byte],
    byte,
  };
}

/** A line brings the registers and SRAM that it uses in this round. */
export function lineSelection(
  { recording: { lines, program }, trace }: View,
  { path, line }: SourceLine,
): Selection {
  const index = lines.indexOf({ path, line });
  const addresses = new Set<number>();
  for (const step of trace.steps) {
    if (index < 0 || !step.instruction || lines.indexAt(step.instruction.byteAddress) !== index)
      continue;
    const memory = addressRange(step.dataAddress, step.instruction.dataBytes).filter(
      (address) => address >= program.device.sramStart,
    );
    const registers = addressRange(0, REGISTER_COUNT).filter((register) => touchOf(step, register));
    for (const address of [...memory, ...registers]) addresses.add(address);
  }
  return { label: `${fileName(path)}:${line}`, addresses: [...addresses], line: { path, line } };
}

/** The indices of the lines that, in this round, belong to the selection or use its bytes. */
export function selectedLines(
  { recording: { lines }, trace }: Pick<View, 'recording' | 'trace'>,
  selection: Selection | undefined,
): Set<number> {
  const found = new Set<number>();
  if (!selection) return found;
  if (selection.line) return found.add(lines.indexOf(selection.line));
  for (const step of trace.steps) {
    const belongs =
      selection.phase === undefined
        ? selection.addresses.some((address) => touchOf(step, address))
        : step.phase === selection.phase;
    if (step.instruction && belongs) found.add(lines.indexAt(step.instruction.byteAddress));
  }
  return found;
}

/** The selected line, or else the present one. */
export function lineTrigger(
  { recording, moment }: View,
  selection: Selection | undefined,
): Trigger {
  const line = selection?.line ?? recording.lines.lineAt(moment.pc);
  return line
    ? { kind: 'line', path: line.path, line: line.line }
    : { kind: 'address', byteAddress: moment.pc };
}

/** The cycle at which the last write to a byte began. */
export function lastWrite({ recording, moment }: View, address: number): number | undefined {
  return finish(seek(recording, moment.cycle, -1, touching([address], WRITE)));
}

/** The cycle at which a byte is next read, or next overwritten. That may be now. */
export function nextUse(
  { recording, moment }: View,
  address: number,
  use: typeof READ | typeof WRITE,
): number | undefined {
  if (moment.next && touchOf(moment.next, address) & use) return moment.cycle;
  return finish(seek(recording, moment.cycle, 1, touching([address], use)));
}
