/** When each byte of a value comes into being, read from the executed instructions. */
import type { Trace, TraceEvent, TraceStep } from '../../../sim/debugger/trace.ts';
import { lastAtOrBefore } from '../../../sim/search.ts';
import { WORD_BYTES } from './shape.ts';

/** Least significant first. A byte that does not exist yet is undefined. */
export type Bytes = (number | undefined)[];

export const NO_BYTES: Bytes = Array.from({ length: WORD_BYTES }, () => undefined);

interface ByteLife {
  value: number;
  register: number;
  /** The register holds it from this moment, and up to that one. */
  from: number;
  until: number;
}

export interface Value {
  bytes: (ByteLife | undefined)[];
  /** False if each byte is used up before the last one is made. */
  whole: boolean;
}

export function endOf({ cycle, cycles }: TraceStep): number {
  return cycle + cycles;
}

function writes({ instruction }: TraceStep, register: number): boolean {
  return (((instruction?.registersWritten ?? 0) >>> register) & 1) === 1;
}

/** A marker says that a value is complete. Each of its bytes has been so since its register's last write. */
function lifeOf({ steps, span }: Trace, event: TraceEvent, index: number): ByteLife {
  const register = event.addresses[index];
  const last = lastAtOrBefore(steps.length, (at) => endOf(steps[at]), event.cycle);
  let [made, lost] = [last, last + 1];
  while (made >= 0 && !writes(steps[made], register)) made--;
  while (lost < steps.length && !writes(steps[lost], register)) lost++;
  return {
    value: event.bytes[index],
    register,
    from: made < 0 ? span.start : endOf(steps[made]),
    until: lost < steps.length ? steps[lost].cycle : span.end,
  };
}

/** The value that some of a trace's events mark as `name`. Undefined if the chip never forms it. */
export function valueNamed(trace: Trace, name: string, events = trace.events): Value | undefined {
  const bytes: Value['bytes'] = NO_BYTES.map(() => undefined);
  let whole: boolean | undefined;
  for (const event of events) {
    const { marker } = event;
    if (marker.kind !== 'value' || marker.name !== name) continue;
    event.addresses.forEach((_, at) => (bytes[marker.index + at] = lifeOf(trace, event, at)));
    whole = marker.bytes === WORD_BYTES;
  }
  return whole === undefined ? undefined : { bytes, whole };
}

export function bytesBy(value: Value | undefined, cycle: number): Bytes {
  return (
    value?.bytes.map((byte) => (byte && byte.from <= cycle ? byte.value : undefined)) ?? NO_BYTES
  );
}

/** The registers that still hold some of it. */
export function registersAt(value: Value | undefined, cycle: number): number[] {
  return (value?.bytes ?? []).flatMap((byte) =>
    byte && byte.from <= cycle && cycle <= byte.until ? [byte.register] : [],
  );
}

export function isComplete(bytes: Bytes): bytes is number[] {
  return !bytes.includes(undefined);
}

/** The data address that a step stores to or loads from, the stack aside. */
export function accessOf(step: TraceStep, use: 'load' | 'store'): number | undefined {
  return step.instruction?.form.memory === use ? step.dataAddress : undefined;
}
