/** Choices that belong to a person, not to a link. */
import * as v from 'valibot';
import { create } from 'zustand';
import { DEFAULT_CLOCK_MHZ } from '../../../sim/text/time.ts';
import { readStored, writeStored } from './stored.ts';

const SCHEMA = v.object({
  /** Absent: as the system prefers. */
  theme: v.optional(v.picklist(['light', 'dark'])),
  clockMhz: v.optional(v.pipe(v.number(), v.gtValue(0)), DEFAULT_CLOCK_MHZ),
});

export type Settings = v.InferOutput<typeof SCHEMA>;

const FORMAT = { formatVersion: 1, schema: SCHEMA };

export const useSettings = create<Settings>(
  () => readStored('settings', FORMAT) ?? v.parse(SCHEMA, {}),
);

export function changeSettings(changes: Partial<Settings>): void {
  useSettings.setState(changes);
  writeStored('settings', FORMAT, useSettings.getState());
}
