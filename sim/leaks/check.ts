/**
 * The constant-time check. It runs a program once and tracks which bits depend on the secrets.
 * If none steers the chip, every other value of the secrets takes the same path in the same cycles.
 */
import type { Chip } from '../chip/chip.ts';
import { messageProgram } from '../core/hash-calls.ts';
import type { CoreFiles } from '../core/hash-calls.ts';
import { dataBytes } from '../device/devices.ts';
import type { Device } from '../device/devices.ts';
import { readPair, SPL, writePair } from '../device/memory-map.ts';
import type { HostCall } from '../run/host-call.ts';
import type { Program } from '../run/program.ts';
import { sourceLineAt } from '../image/lookup.ts';
import { checkLimit, LIMITS } from '../input/limits.ts';
import { disassembleAt } from '../isa/disassemble.ts';
import { Runner } from '../run/runner.ts';
import type { Observer, Step } from '../run/runner.ts';
import type { Task } from '../task.ts';
import { leakReport } from './finding.ts';
import type { Finding, FindingKind, LeakReport } from './finding.ts';
import { ruleFor } from './rules.ts';
import type { Rule } from './rules.ts';

/** The SRAM that becomes secret as a call begins. */
export type SecretsOf = (call: HostCall) => { address: number; length: number }[];

const wholeInput: SecretsOf = ({ input }) =>
  input ? [{ address: input.address, length: input.bytes.length }] : [];

class SecretTracker implements Observer {
  readonly findings: Finding[] = [];

  private readonly secretsOf: SecretsOf;
  /** By data address: the bits that depend on a secret. */
  private readonly secret: Uint8Array;
  /** By word address. */
  private readonly rules: (Rule | undefined)[];
  private readonly findingsAt = new Map<number, Finding[]>();

  constructor(device: Device, secretsOf: SecretsOf) {
    this.secretsOf = secretsOf;
    this.secret = new Uint8Array(dataBytes(device));
    this.rules = new Array<undefined>(device.flashBytes / 2).fill(undefined);
  }

  before({ instruction, call, byteAddress }: Step, runner: Runner): void {
    const { chip } = runner;
    if (call) this.enter(call, chip);
    if (!instruction) return;
    const rule = (this.rules[byteAddress >> 1] ??= ruleFor(chip.device, instruction));
    const kind = rule(chip.data, this.secret);
    if (kind !== undefined) this.note(kind, byteAddress, runner);
  }

  /** The arguments and the return address come from the host, and are public. */
  private enter(call: HostCall, { data, device }: Chip): void {
    const { secret } = this;
    call.args.forEach((_, index) => {
      writePair(secret, 24 - 2 * index, 0);
    });
    const aboveStack = readPair(data, SPL) + 1;
    secret.fill(0, aboveStack - device.returnAddressBytes, aboveStack);
    for (const { address, length } of wholeInput(call)) secret.fill(0, address, address + length);
    for (const { address, length } of this.secretsOf(call))
      secret.fill(0xff, address, address + length);
  }

  private note(kind: FindingKind, byteAddress: number, { chip, program }: Runner): void {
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
      instruction: disassembleAt(chip, byteAddress),
      source: sourceLineAt(program.debug, byteAddress),
      cycle: chip.cycles,
      count: 1,
    };
    this.findings.push(finding);
    this.findingsAt.set(byteAddress, [...here, finding]);
  }
}

/** Checks any list of host calls. Throws a ChipError if one does not return. */
export function* checkProgram(program: Program, secretsOf = wholeInput): Task<LeakReport> {
  const runner = new Runner(program);
  const tracker = new SecretTracker(program.device, secretsOf);
  yield* runner.runToEnd([tracker]);
  return leakReport(tracker.findings, runner.cycle);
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
