/** Changing a byte and running on. The changes live in the link, so a what-if can be shared. */
import { existingBits } from '../../../sim/device/memory-map.ts';
import { InputError } from '../../../sim/errors.ts';
import { setParams } from '../../state/link/link-store.ts';
import { formatEdits, NO_POSITION } from './debug-link.ts';
import { currentlyShown } from './store.ts';

export function parseByte(typed: string): number {
  const digits = /^\s*(?:0x)?([0-9a-f]{1,2})\s*$/i.exec(typed)?.[1];
  if (digits === undefined) throw new InputError(`"${typed}" is not a byte in hex, 00 to ff.`);
  return parseInt(digits, 16);
}

/** Later changes are dropped: they were made to a future that no longer happens. */
export function changeByte(address: number, value: number): void {
  const { recording, moment } = currentlyShown().view;
  const { cycle } = moment;
  const kept = recording.program.edits.filter(
    (edit) => edit.cycle < cycle || (edit.cycle === cycle && edit.address !== address),
  );
  const edit = { cycle, address, value: value & existingBits(moment.device, address) };
  setParams({ ...NO_POSITION, cycle: String(cycle), set: formatEdits([...kept, edit]) });
}

/** Back to the true run, at the moment where the what-if left it. */
export function leaveWhatIf(): void {
  const first = currentlyShown().view.recording.program.edits.at(0);
  if (first) setParams({ ...NO_POSITION, cycle: String(first.cycle), set: undefined });
}
