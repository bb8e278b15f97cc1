/** Runs a program once and counts every step under all that a profile can group it by. */
import { ChipError } from '../chip/chip-error.ts';
import { DATA_BYTES, SRAM_START } from '../device/memory-map.ts';
import { regionAt, regionsOf } from '../debugger/meaning.ts';
import type { Program } from '../run/program.ts';
import { Runner } from '../run/runner.ts';
import type { Frame } from '../run/scene.ts';
import { codeName, sourceLineText } from '../image/lookup.ts';
import type { Instruction } from '../isa/decode.ts';
import type { Task } from '../task.ts';
import { kindOf } from './kinds.ts';
import type { Kind } from './kinds.ts';

const HOST_LINE = '(host call)';
const NO_LINE = '(no source)';
export const NO_REGION = '(no load or store)';

/** All runs of one instruction under one call stack and phase, on one region. */
export interface Sample {
  /** Function names, the outermost first. */
  stack: readonly string[];
  phase: string;
  /** Such as `sha512/walk.inc:152`. */
  line: string;
  kind: Kind;
  region: string;
  cycles: number;
  count: number;
  /** The debugger's cycle at which it is first about to run. */
  firstCycle: number;
}

interface StackNode {
  names: readonly string[];
  callees: Map<number, StackNode>;
  /** By phase, then by flash address and region. */
  samples: Map<string, Map<number, Sample>>;
}

const STEPS_BETWEEN_PAUSES = 20_000;
/** Runaway recursion is counted under its first calls. */
const DEEPEST_STACK = 32;

function stackNode(names: readonly string[]): StackNode {
  return { names, callees: new Map(), samples: new Map() };
}

function getOrAdd<Key, Value>(map: Map<Key, Value>, key: Key, make: () => Value): Value {
  const value = map.get(key) ?? make();
  map.set(key, value);
  return value;
}

/** The name of each data address's innermost region, as an index into `names`. */
function regionTable(program: Program): { names: string[]; indices: Uint16Array } {
  const regions = regionsOf(program);
  const names = [NO_REGION];
  const indices = Uint16Array.from({ length: DATA_BYTES }, (_, address) => {
    const unnamed = address < program.idle.data.staticEnd ? '(unnamed statics)' : 'stack';
    const name =
      address < SRAM_START ? '(registers and I/O)' : (regionAt(regions, address)?.name ?? unnamed);
    return names.includes(name) ? names.indexOf(name) : names.push(name) - 1;
  });
  return { names, indices };
}

class Sampler {
  readonly runner: Runner;
  readonly samples: Sample[] = [];

  private readonly root = stackNode([]);
  private readonly regions: ReturnType<typeof regionTable>;
  /** Where steps are being counted. Most steps change neither the frame nor the phase. */
  private frame: Frame | undefined;
  private phase = '';
  private node = this.root;
  private here = new Map<number, Sample>();

  constructor(program: Program) {
    this.runner = new Runner(program);
    this.regions = regionTable(program);
  }

  /** Counts up to `steps` more steps, and says whether any are left. */
  advance(steps: number): boolean {
    const { runner, regions } = this;
    const { chip, scene } = runner;
    for (let step = 0; step < steps; step++) {
      const { pc, cycles } = chip;
      const { frame, phase } = scene;
      const instruction = runner.nextInstruction;
      if (frame && (frame !== this.frame || phase !== this.phase)) this.enter(frame, phase);
      if (!runner.step()) return false;
      // The host's CALL has no caller on the chip, so it counts with the function that it calls.
      if (!frame && scene.frame) this.enter(scene.frame, phase);

      const kind = kindOf(instruction);
      const region =
        kind === 'load' || kind === 'store' ? regions.indices[chip.lastAccessAddress] : 0;
      const key = instruction ? pc * regions.names.length + region : -1;
      const sample = this.here.get(key) ?? this.add(key, instruction, region, cycles);
      sample.cycles += chip.cycles - cycles;
      sample.count++;
    }
    return true;
  }

  private enter(frame: Frame, phase: string): void {
    if (frame !== this.frame) this.node = this.nodeOf(frame);
    this.frame = frame;
    this.phase = phase;
    this.here = getOrAdd(this.node.samples, phase, () => new Map<number, Sample>());
  }

  private nodeOf(frame: Frame): StackNode {
    const caller = frame.outer ? this.nodeOf(frame.outer) : this.root;
    if (frame.depth > DEEPEST_STACK) return caller;
    return getOrAdd(caller.callees, frame.entry, () =>
      stackNode([...caller.names, this.functionName(frame.entry)]),
    );
  }

  /** What the host calls has the same name in every core, so that two profiles line up. */
  private functionName(entry: number): string {
    const { calls, debug } = this.runner.program;
    const name = calls.find((call) => call.entry === entry)?.name ?? codeName(debug, entry);
    if (!name.startsWith('0x')) return name;
    // A local label leaves no symbol, and its address differs from core to core.
    return sourceLineText(debug, entry) ?? `library ${name}`;
  }

  private add(
    key: number,
    instruction: Instruction | undefined,
    region: number,
    firstCycle: number,
  ): Sample {
    const { debug } = this.runner.program;
    const sample: Sample = {
      stack: this.node.names,
      phase: this.phase,
      line: instruction ? (sourceLineText(debug, instruction.byteAddress) ?? NO_LINE) : HOST_LINE,
      kind: kindOf(instruction),
      region: this.regions.names[region],
      cycles: 0,
      count: 0,
      firstCycle,
    };
    this.here.set(key, sample);
    this.samples.push(sample);
    return sample;
  }
}

/** In the order first met. Throws a ChipError if a call does not return. */
export function* sampleProgram(program: Program): Task<Sample[]> {
  const sampler = new Sampler(program);
  const { runner } = sampler;
  while (sampler.advance(STEPS_BETWEEN_PAUSES)) yield runner.scene.call / program.calls.length;
  if (runner.stop) throw new ChipError(runner.stop, runner.chip, program.debug);
  return sampler.samples;
}
