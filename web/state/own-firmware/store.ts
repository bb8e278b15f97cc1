/** The files that the user has open. `open-files.ts` changes them, and `kept.ts` keeps them over a reload. */
import { create } from 'zustand';
import type { Device } from '../../../sim/device/devices.ts';
import type { ImageFiles } from '../catalogue/downloads.ts';
import type { CoreVerdict, GivenFirmware, OwnFirmware } from './read-firmware.ts';

export interface OpenFile {
  given: GivenFirmware;
  firmware: OwnFirmware;
  files: ImageFiles;
  /** Undefined while the firmware is being tried as a hash core. */
  verdict?: CoreVerdict;
  /** The browser would not store it. */
  isUnkept?: boolean;
}

interface OwnState {
  /** The latest first. No two have one name. */
  open: OpenFile[];
  /** Files of an earlier visit may be yet to come. */
  isRestoring: boolean;
  /** Why the latest files were refused. What was open before stays open. */
  problem?: string;
  /** A file that could not be read, to try again when the user chooses another chip. */
  refused?: GivenFirmware;
  /** For the next file. Undefined leaves the choice to it. */
  chosenDevice?: Device;
}

export const useOwnFirmware = create<OwnState>(() => ({ open: [], isRestoring: true }));

export function fileNamed({ open }: OwnState, name: string | undefined): OpenFile | undefined {
  return open.find(({ given }) => given.name === name);
}

export function fileOfCore({ open }: OwnState, id: string): OpenFile | undefined {
  return open.find(({ verdict }) => verdict?.core?.id === id);
}
