/** The firmware that the user has opened. It lasts as long as the tab, and is never stored. */
import { create } from 'zustand';
import type { ImageFiles } from '../catalogue/downloads.ts';
import type { CoreVerdict, GivenFirmware, OwnFirmware } from './read-firmware.ts';

interface OwnState {
  opened?: { given: GivenFirmware; firmware: OwnFirmware; files: ImageFiles };
  /** Undefined while the firmware is being tried as a hash core. */
  verdict?: CoreVerdict;
  /** Why the latest files were refused. What was open before stays open. */
  problem?: string;
}

export const useOwnFirmware = create<OwnState>(() => ({}));
