/**
 * Translation is paid for out of cycles. Each cycle that the chip runs earns one unit of credit,
 * and each trace has a price, so the time spent on translating stays a fraction of the time that
 * avr8js would take, whatever the image. `npm run bench -- awkward` checks the prices.
 */

/** In cycles. avr8js takes some three times as long over them as the work takes. */
export const PRICE = {
  /** Before the first trace: the translator's own code is cold, and a trace is priced once made. */
  start: 2_000_000,
  module: 40_000,
  instruction: 1000,
  byte: 60,
} as const;

/** A machine's traces may cost this much in all, which bounds their memory. */
export const MOST_SPENT = 150_000_000;

export class Credit {
  /** On the traces that the machine has now. */
  private spent = 0;
  /** On traces that have been thrown away, and on starting. */
  private lost: number = PRICE.start;
  private cyclesRun = 0;
  private cyclesPromised = 0;

  get allowsTrace(): boolean {
    const earned = Math.max(this.cyclesRun, this.cyclesPromised);
    return this.spent < Math.min(earned - this.lost, MOST_SPENT);
  }

  earn(cycles: number): void {
    this.cyclesRun += cycles;
  }

  /** Credits the next `cycles` now, so that they earn nothing when they are run. */
  advance(cycles: number): void {
    this.cyclesPromised = Math.max(this.cyclesPromised, this.cyclesRun + cycles);
  }

  pay(instructions: number, codeBytes: number): void {
    this.spent += PRICE.module + PRICE.instruction * instructions + PRICE.byte * codeBytes;
  }

  /** The traces are gone: their memory is free again, but their time is not. */
  writeOff(): void {
    this.lost += this.spent;
    this.spent = 0;
  }
}
