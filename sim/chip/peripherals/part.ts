/**
 * What the timers, the USARTs and the EEPROM have in common.
 *
 * avr8js's peripherals queue closures and interrupts on their CPU, and no snapshot can hold those.
 * So each is given a stand-in for the CPU, which queues nothing. When its next event is due follows
 * from its plain state instead, and which interrupt is pending from the flags in the chip's data.
 */
import type { CPU } from 'avr8js';

/** `mask` has the bits that the instruction means: one for SBI and CBI, and otherwise all. */
export type Write = (value: number, mask: number) => void;

/** The chip, as a part sees it. */
export interface Bus {
  readonly data: Uint8Array;
  /** A part may add to this, which halts the CPU for so long. */
  cycles: number;
  /** `write` takes the place of storing the byte. It is called at the end of the instruction. */
  onWrite: (address: number, write: Write) => void;
  /** For a register whose value depends on the very cycle, or that gives up its value when it is read. */
  onRead: (address: number, read: () => number, changesFlags?: boolean) => void;
}

export interface Part<State = unknown> {
  /** The next cycle at which it may change a register by itself; Infinity if it never will. */
  nextEvent(): number;
  /** Catches up with the bus. How often that is done makes no difference. */
  advance(): void;
  /** Plain data, which later changes leave alone. */
  save(): State;
  /** The chip's data has been restored before. */
  restore(state: State): void;
}

/** Past the last I/O address of any chip. */
const IO_END = 0x200;

/** Without `data` among the `parts`, the peripheral has registers of its own. */
export function standInCpu(parts: Partial<CPU> = {}): CPU {
  const nothing = (): void => undefined;
  return {
    data: new Uint8Array(IO_END),
    cycles: 0,
    readHooks: [],
    writeHooks: [],
    addClockEvent: nothing,
    setInterruptFlag: nothing,
    clearInterrupt: nothing,
    updateInterruptEnable: nothing,
    ...parts,
  } as unknown as CPU;
}
