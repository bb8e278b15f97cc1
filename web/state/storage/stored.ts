/** Values kept in the browser between visits, each as `{ formatVersion, value }`. */
import * as v from 'valibot';

export interface StoredFormat<Value> {
  formatVersion: number;
  schema: v.GenericSchema<unknown, Value>;
}

const PREFIX = 'avr-hash-lab:';

export function storageKey(name: string): string {
  return PREFIX + name;
}

function parse<Value>(
  text: string,
  { formatVersion, schema }: StoredFormat<Value>,
): Value | undefined {
  try {
    const envelope = v.object({ formatVersion: v.literal(formatVersion), value: schema });
    return (v.parse(envelope, JSON.parse(text)) as { value: Value }).value;
  } catch {
    return undefined;
  }
}

/** Undefined if nothing is stored, it cannot be read, or the browser blocks storage. */
export function readStored<Value>(name: string, format: StoredFormat<Value>): Value | undefined {
  try {
    const text = localStorage.getItem(storageKey(name));
    return text === null ? undefined : parse(text, format);
  } catch {
    return undefined;
  }
}

/** Says whether it worked: storage may be full or blocked. */
export function writeStored<Value>(
  name: string,
  format: StoredFormat<Value>,
  value: Value,
): boolean {
  try {
    const key = storageKey(name);
    const before = localStorage.getItem(key);
    // What this release cannot read may belong to a newer one, so it is set aside, not lost.
    if (before !== null && parse(before, format) === undefined)
      localStorage.setItem(`${key}:unreadable`, before);
    localStorage.setItem(key, JSON.stringify({ formatVersion: format.formatVersion, value }));
    return true;
  } catch {
    return false;
  }
}
