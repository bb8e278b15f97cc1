/** The firmware that the user has opened. It lasts as long as the tab, and is never stored. */
import { create } from 'zustand';
import type { Device } from '../../../sim/device/devices.ts';
import type { ImageFiles } from '../catalogue/downloads.ts';
import type { CoreVerdict, GivenFirmware, OwnFirmware } from './read-firmware.ts';

interface OwnState {
  opened?: { given: GivenFirmware; firmware: OwnFirmware; files: ImageFiles };
  /** Undefined while the firmware is being tried as a hash core. */
  verdict?: CoreVerdict;
  /** Why the latest files were refused. What was open before stays open. */
  problem?: string;
  /** The latest files, refused or not, to open again when the user chooses another chip. */
  latest?: GivenFirmware;
  /** Undefined leaves the choice to the file. */
  chosenDevice?: Device;
}

export const useOwnFirmware = create<OwnState>(() => ({}));
