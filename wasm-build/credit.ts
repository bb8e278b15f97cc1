/**
 * Translation is paid for out of cycles. Each cycle that the chip runs earns one unit of credit,
 * and each trace has a price, so the time spent on translating stays a fraction of the time that
 * avr8js would take, whatever the image. `npm run bench -- awkward` checks the prices.
 */

/** In cycles. Even on its fastest instructions, avr8js takes over twice as long as the work does. */
export const PRICE = {
  /** Before the first trace: the translator's own code is cold, and a trace is priced once made. */
  start: 8_000_000,
  module: 800_000,
  instruction: 2500,
  byte: 150,
} as const;

/** A machine's traces may cost this much in all, which bounds their memory. */
export const MOST_SPENT = 600_000_000;

export class Credit {
  /** On the traces that the machine has now. */
  spent = 0;
  private balance = -PRICE.start;

  get allowsTrace(): boolean {
    return this.balance > 0 && this.spent < MOST_SPENT;
  }

  /** With Infinity, code is translated when it first runs. */
  earn(cycles: number): void {
    this.balance += cycles;
  }

  pay(instructions: number, codeBytes: number): void {
    const price = PRICE.module + PRICE.instruction * instructions + PRICE.byte * codeBytes;
    this.balance -= price;
    this.spent += price;
  }

  /** The traces are gone: their memory is free again, but their time is not. */
  writeOff(): void {
    this.spent = 0;
  }
}
