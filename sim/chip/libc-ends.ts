/** Two places in avr-libc's start-up code, known by their instructions since a HEX file has no symbols. */
import { readPair } from '../device/memory-map.ts';
import type { Programmed } from '../device/memory-map.ts';
import { decode } from '../isa/decode.ts';
import type { Instruction } from '../isa/decode.ts';

const CLI = 0x94f8;
/** Start-up and `exit` are far shorter, with constructors and a program's own `.init` code. */
const MOST_INSTRUCTIONS = 400;

export function jumpsToItself({ form, target, byteAddress }: Instruction): boolean {
  return target === byteAddress && form.flow === 'jump';
}

function jumpTarget(code: Programmed, byteAddress: number | undefined): number | undefined {
  const instruction = byteAddress === undefined ? undefined : decode(code, byteAddress);
  return instruction?.form.flow === 'jump' ? instruction.target : undefined;
}

function codeFrom(code: Programmed, start: number | undefined): Instruction[] {
  const found: Instruction[] = [];
  for (let at = start ?? Infinity; at < code.flash.length && found.length < MOST_INSTRUCTIONS;) {
    const instruction = decode(code, at);
    if (!instruction) break;
    found.push(instruction);
    at += instruction.bytes;
  }
  return found;
}

/** Start-up ends with `call main; jmp exit`, and `exit` with CLI and a jump to itself: this one. */
export function isExitLoop(code: Programmed, byteAddress: number): boolean {
  const toExit = codeFrom(code, jumpTarget(code, 0)).find(
    ({ form }, index, all) => form.flow === 'jump' && all[index - 1]?.form.flow === 'call',
  );
  return (
    codeFrom(code, toExit?.target).find(jumpsToItself)?.byteAddress === byteAddress &&
    readPair(code.flash, byteAddress - 2) === CLI
  );
}

/** A vector without a handler leads to `__bad_interrupt`, which jumps to the reset vector. */
export function lacksHandler(code: Programmed, vector: number): boolean {
  return jumpTarget(code, jumpTarget(code, vector)) === 0;
}
