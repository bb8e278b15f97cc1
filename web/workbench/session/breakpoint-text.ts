/** Breakpoints in words, and from what a user types. */
import type { Device } from '../../../sim/device/devices.ts';
import { SPL } from '../../../sim/device/memory-map.ts';
import { POINTER_REGISTER } from '../../../sim/isa/form.ts';
import type { Breakpoint, Trigger, WatchedUse } from '../../../sim/debugger/breakpoints.ts';
import { addressName, parseDataAddress, regionsOf } from '../../../sim/debugger/meaning.ts';
import type { Recording } from '../../../sim/debugger/recording.ts';
import { addressRange } from '../../../sim/run/words.ts';
import { InputError } from '../../../sim/errors.ts';
import { shownName } from '../../../sim/text/names.ts';
import { hexAddress } from '../../../sim/text/numbers.ts';
import { fileName } from '../../../sim/text/paths.ts';

const USE_WORDS: Record<WatchedUse, string> = {
  read: 'read of',
  write: 'write to',
  access: 'read or write of',
};

/** The 16-bit registers, each with the address of its low byte. */
const PAIRS = Object.entries({ ...POINTER_REGISTER, SP: SPL });

export function triggerText(device: Device, trigger: Trigger): string {
  switch (trigger.kind) {
    case 'line':
      return `${fileName(trigger.path)}:${trigger.line}`;
    case 'address':
      return `address ${hexAddress(trigger.byteAddress)}`;
    case 'phase':
      return `phase ${shownName(trigger.phase)}`;
    case 'watch': {
      const pair = PAIRS.find(([, low]) => trigger.addresses.join() === `${low},${low + 1}`);
      if (pair) return `${USE_WORDS[trigger.use]} ${pair[0]}`;
      const ends = new Set([Math.min(...trigger.addresses), Math.max(...trigger.addresses)]);
      return `${USE_WORDS[trigger.use]} ${[...ends].map((end) => addressName(device, end)).join('–')}`;
    }
  }
}

export function breakpointText(device: Device, { trigger, block, round }: Breakpoint): string {
  const conditions = [
    block !== undefined && `block ${block}`,
    round !== undefined && `round ${round}`,
  ].filter(Boolean);
  return (
    triggerText(device, trigger) + (conditions.length > 0 ? `, in ${conditions.join(', ')}` : '')
  );
}

function lineTrigger({ program, lines }: Recording, text: string): Trigger {
  const [, file = '', digits = ''] = /^(.+):(\d+)$/.exec(text) ?? [];
  if (file === '') throw new InputError('Give a file and a line, such as round.inc:12.');
  const path = program.debug.sources.find((source) => `/${source.path}`.endsWith(`/${file}`))?.path;
  if (path === undefined) throw new InputError(`This core has no source file "${file}".`);
  const trigger = { kind: 'line', path, line: Number(digits) } as const;
  if (lines.indexOf(trigger) < 0) throw new InputError(`Line ${digits} of ${file} makes no code.`);
  return trigger;
}

function addressTrigger({ program }: Recording, text: string): Trigger {
  const label = program.debug.labels.find(({ name }) => name === text);
  const byteAddress =
    label?.byteAddress ?? (/^(0x[0-9a-f]+|\d+)$/i.test(text) ? Number(text) : NaN);
  if (Number.isNaN(byteAddress))
    throw new InputError(`"${text}" is neither a label nor an address such as 0x01a4.`);
  if (byteAddress >= program.device.flashBytes)
    throw new InputError(`${text} is past the end of flash.`);
  if (byteAddress % 2 === 1)
    throw new InputError(`${text} is odd, and instructions start at even addresses.`);
  return { kind: 'address', byteAddress };
}

function watchedAddresses({ program }: Recording, text: string): number[] {
  const region = regionsOf(program).find(({ name }) => name === text);
  if (region) return addressRange(region.address, region.bytes);
  const pair = PAIRS.find(([name]) => name === text.toUpperCase());
  if (pair) return addressRange(pair[1], 2);
  const ends = text.split(/[-–]/).map((end) => parseDataAddress(program.device, end));
  const [first, last] = [ends[0], ends.at(-1)];
  if (first === undefined || last === undefined || ends.length > 2) {
    throw new InputError(
      `"${text}" is not a register, a data address up to ${hexAddress(program.device.ramEnd)}, a range or a region.`,
    );
  }
  return addressRange(Math.min(first, last), Math.abs(last - first) + 1);
}

export type TriggerKind = 'line' | 'address' | 'phase' | WatchedUse;

export function parseTrigger(recording: Recording, kind: TriggerKind, typed: string): Trigger {
  const text = typed.trim();
  if (kind === 'line') return lineTrigger(recording, text);
  if (kind === 'address') return addressTrigger(recording, text);
  if (kind === 'phase') return { kind, phase: text };
  return { kind: 'watch', addresses: watchedAddresses(recording, text), use: kind };
}
