/**
 * The constant-time check. It runs a program once and tracks which bits depend on the secrets.
 * If none steers the chip, every other value of the secrets takes the same path in the same cycles.
 */
import { ChipError } from '../chip/chip-error.ts';
import { Chip } from '../chip/chip.ts';
import { DATA_BYTES, FLASH_BYTES, readPair, SPL, writePair } from '../device/memory-map.ts';
import { boot, enterCall, prepareCall } from '../run/host-call.ts';
import type { HostCall } from '../run/host-call.ts';
import { messageProgram } from '../run/program.ts';
import type { CoreFiles, Program } from '../run/program.ts';
import { sourceLineAt } from '../image/lookup.ts';
import { checkLimit, LIMITS } from '../input/limits.ts';
import { disassembleAt } from '../isa/disassemble.ts';
import type { Task } from '../task.ts';
import { leakReport } from './finding.ts';
import type { Finding, FindingKind, LeakReport } from './finding.ts';
import { ruleFor } from './rules.ts';
import type { Rule } from './rules.ts';

/** The SRAM that becomes secret as a call begins. */
export type SecretsOf = (call: HostCall) => { address: number; length: number }[];

const CYCLES_BETWEEN_PAUSES = 100_000;

const wholeInput: SecretsOf = ({ input }) =>
  input ? [{ address: input.address, length: input.bytes.length }] : [];

class Follower {
  readonly chip: Chip;
  readonly findings: Finding[] = [];

  private readonly program: Program;
  private readonly secret = new Uint8Array(DATA_BYTES);
  private readonly rules = new Array<Rule | undefined>(FLASH_BYTES / 2).fill(undefined);
  private readonly findingsAt = new Map<number, Finding[]>();
  private lastCycle = 0;

  constructor(program: Program) {
    this.program = program;
    this.chip = new Chip(program.device, program.image);
    boot(this.chip, program.idle);
  }

  /** The arguments and the return address come from the host, and are public. */
  enter(call: HostCall, secretsOf: SecretsOf): void {
    const { chip, secret } = this;
    this.lastCycle = chip.cycles + this.program.callCycleLimit;
    prepareCall(chip, call);
    enterCall(chip, call);
    call.args.forEach((_, index) => {
      writePair(secret, 24 - 2 * index, 0);
    });
    writePair(secret, readPair(chip.data, SPL) + 1, 0);
    for (const { address, length } of wholeInput(call)) secret.fill(0, address, address + length);
    for (const { address, length } of secretsOf(call)) secret.fill(0xff, address, address + length);
  }

  /** Runs for a while, and says whether the call has returned. */
  advance(): boolean {
    const { chip, secret, rules, program } = this;
    const { ready } = program.idle.code;
    const pauseCycle = Math.min(chip.cycles + CYCLES_BETWEEN_PAUSES, this.lastCycle);
    for (let pc = chip.pc; pc !== ready; pc = chip.pc) {
      if (chip.cycles >= pauseCycle) {
        if (chip.cycles < this.lastCycle) return false;
        const maxCycles = program.callCycleLimit;
        throw new ChipError(
          { reason: 'cycle-limit', byteAddress: pc, maxCycles },
          chip,
          program.debug,
        );
      }
      const kind = (rules[pc >> 1] ?? this.prepare(pc))?.(chip.data, secret);
      if (kind !== undefined) this.note(kind, pc);
      const stop = chip.step();
      if (stop) throw new ChipError(stop, chip, program.debug);
    }
    return true;
  }

  private prepare(byteAddress: number): Rule | undefined {
    const instruction = this.chip.instructionAt(byteAddress);
    return (this.rules[byteAddress >> 1] = instruction && ruleFor(instruction));
  }

  private note(kind: FindingKind, byteAddress: number): void {
    // One instruction can be harmless at first and harmful later, so each kind counts by itself.
    const here = this.findingsAt.get(byteAddress) ?? [];
    const known = here.find((finding) => finding.kind === kind);
    if (known) {
      known.count++;
      return;
    }
    const finding: Finding = {
      kind,
      byteAddress,
      instruction: disassembleAt(this.chip, byteAddress),
      source: sourceLineAt(this.program.debug, byteAddress),
      cycle: this.chip.cycles,
      count: 1,
    };
    this.findings.push(finding);
    this.findingsAt.set(byteAddress, [...here, finding]);
  }
}

/** Checks any list of host calls. Throws a ChipError if one does not return. */
export function* checkProgram(program: Program, secretsOf = wholeInput): Task<LeakReport> {
  const follower = new Follower(program);
  for (const [index, call] of program.calls.entries()) {
    follower.enter(call, secretsOf);
    while (!follower.advance()) yield index / program.calls.length;
    yield (index + 1) / program.calls.length;
  }
  return leakReport(follower.findings, follower.chip.cycles);
}

/** The message that the check runs, and so the one that a finding's cycle belongs to. */
export function checkedMessage(length: number): Uint8Array {
  checkLimit(LIMITS.leakChecked, length);
  return new Uint8Array(length);
}

/** Checks a core for every message of `length` bytes. */
export function* checkLeaks(
  files: CoreFiles,
  length: number,
  outputBytes?: number,
): Task<LeakReport> {
  return yield* checkProgram(messageProgram(files, checkedMessage(length), outputBytes));
}

/** The lengths at which buffering and padding take another path, for any of our paddings. */
export function edgeLengths(blockBytes: number): number[] {
  const beforeEnd = [17, 16, 9, 8, 2, 1, 0, -1].map((bytes) => blockBytes - bytes);
  const lengths = new Set([0, 1, ...beforeEnd, 2 * blockBytes, 2 * blockBytes + 1]);
  return [...lengths].filter((length) => length >= 0).sort((left, right) => left - right);
}
