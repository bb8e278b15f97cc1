import { useState } from 'react';
import { changeSettings, useSettings } from './settings.ts';

export const CLOCK_MHZ = { least: 0.001, most: 1000 };

/** Undefined unless it is a clock rate. A decimal comma is as good as a point. */
function clockRate(typed: string): number | undefined {
  const mhz = Number(typed.replace(',', '.'));
  return mhz >= CLOCK_MHZ.least && mhz <= CLOCK_MHZ.most ? mhz : undefined;
}

export interface Clock {
  /** The last good rate. */
  clockMhz: number;
  typedClock: string;
  isClockValid: boolean;
  typeClock: (typed: string) => void;
}

/** The chip's clock, which all pages share, and the state of a field that sets it. */
export function useClock(): Clock {
  const clockMhz = useSettings((settings) => settings.clockMhz);
  const [typedClock, setTypedClock] = useState(String(clockMhz));
  const isClockValid = clockRate(typedClock) !== undefined;

  function typeClock(typed: string): void {
    setTypedClock(typed);
    const mhz = clockRate(typed);
    if (mhz !== undefined) changeSettings({ clockMhz: mhz });
  }

  return { clockMhz, typedClock, isClockValid, typeClock };
}
