/**
 * Runs a program once and keeps enough to reach any moment of it again: a checkpoint now and then,
 * from which a short replay does the rest.
 */
import type { Stop } from '../chip/stop.ts';
import { readOutput } from '../run/host-call.ts';
import { lastAtOrBefore } from '../search.ts';
import type { Task } from '../task.ts';
import { Footprint } from './footprint.ts';
import { LineTable } from './line-table.ts';
import type { Program } from '../run/program.ts';
import { Runner } from '../run/runner.ts';
import type { Checkpoint } from '../run/runner.ts';
import { Timeline } from './timeline.ts';
import { nextAction } from './touches.ts';

/** A replay of this many cycles takes about a millisecond. */
const FIRST_LEG_CYCLES = 8192;
/** Past this, legs are joined in pairs, which bounds memory at about 25 MB. */
const MOST_LEGS = 2048;
const STEPS_BETWEEN_PAUSES = 20_000;

/** The run from one checkpoint up to the next. */
export interface Leg {
  checkpoint: Checkpoint;
  footprint: Footprint;
}

export interface Recording {
  program: Program;
  timeline: Timeline;
  legs: Leg[];
  lines: LineTable;
  /** By index in `lines`: the cycles spent on a line, and how often it was begun. */
  lineCycles: Float64Array;
  lineVisits: Float64Array;
  /** The phase in which each line last ran. */
  linePhases: (string | undefined)[];
  /** What the host read after its calls: the digest. */
  output: Uint8Array;
  /** Why the run ended early, if it did. */
  stop: Stop | undefined;
  /** Lent to whoever replays. Its position does not last from one use to the next. */
  runner: Runner;
}

function joinedInPairs(legs: Leg[]): Leg[] {
  return legs.filter((leg, index) => {
    if (index % 2 === 1) legs[index - 1].footprint.absorb(leg.footprint);
    return index % 2 === 0;
  });
}

class Recorder {
  readonly recording: Recording;
  private legCycles = FIRST_LEG_CYCLES;
  private nextLegCycle = 0;
  private readonly outputs: Uint8Array[] = [];

  constructor(program: Program) {
    const lines = new LineTable(program.debug, program.image.length);
    this.recording = {
      program,
      timeline: new Timeline(),
      legs: [],
      lines,
      lineCycles: new Float64Array(lines.lines.length),
      lineVisits: new Float64Array(lines.lines.length),
      linePhases: lines.lines.map(() => undefined),
      output: new Uint8Array(0),
      stop: undefined,
      runner: new Runner(program),
    };
    this.recording.timeline.begin(this.recording.runner.scene);
  }

  /** Records up to `steps` more steps, and says whether any are left. */
  advance(steps: number): boolean {
    const { runner, timeline, lines, lineCycles, lineVisits, linePhases, program } = this.recording;
    const { chip, scene } = runner;
    for (let step = 0; step < steps; step++) {
      const { pc, cycles } = chip;
      if (cycles >= this.nextLegCycle) this.beginLeg();
      const { footprint } = this.recording.legs[this.recording.legs.length - 1];
      const instruction = runner.nextInstruction;
      const hostAction = instruction ? undefined : nextAction(runner);
      const beginsLine = lines.beginsAt(pc, scene);
      const { phase, frame } = scene;
      if (!runner.step()) {
        footprint.addCode(pc);
        return false;
      }

      if (hostAction) footprint.addAction(hostAction);
      if (instruction) {
        footprint.addInstruction(instruction, chip.lastAccessAddress);
        const line = lines.ownerAt(pc, frame);
        if (line >= 0) {
          lineCycles[line] += chip.cycles - cycles;
          linePhases[line] = phase;
          if (beginsLine) lineVisits[line]++;
        }
      }
      if (!scene.frame) this.outputs.push(readOutput(chip, program.calls[scene.call - 1]));
      if (scene.phaseStart === chip.cycles && (scene.frame ?? runner.nextCall))
        timeline.begin(scene);
    }
    return true;
  }

  finish(): Recording {
    const { recording } = this;
    recording.timeline.totalCycles = recording.runner.cycle;
    recording.stop = recording.runner.stop;
    recording.output = Uint8Array.from(this.outputs.flatMap((output) => Array.from(output)));
    return recording;
  }

  private beginLeg(): void {
    const { recording } = this;
    if (recording.legs.length === MOST_LEGS) {
      recording.legs = joinedInPairs(recording.legs);
      this.legCycles *= 2;
    }
    recording.legs.push({
      checkpoint: recording.runner.save(),
      footprint: new Footprint(recording.program.image.length),
    });
    this.nextLegCycle = recording.runner.cycle + this.legCycles;
  }
}

/** Once `isCutShort` says so, the recording ends where it has got to. */
export function* record(program: Program, isCutShort = (): boolean => false): Task<Recording> {
  const recorder = new Recorder(program);
  const { runner } = recorder.recording;
  while (recorder.advance(STEPS_BETWEEN_PAUSES)) {
    yield program.fromReset
      ? runner.cycle / program.callCycleLimit
      : runner.scene.call / program.calls.length;
    if (!isCutShort()) continue;
    runner.lastCycle = runner.cycle;
    runner.stop = { reason: 'cycle-limit', byteAddress: runner.chip.pc, maxCycles: runner.cycle };
  }
  return recorder.finish();
}

export function legIndexAt({ legs }: Recording, cycle: number): number {
  return Math.max(
    0,
    lastAtOrBefore(legs.length, (index) => legs[index].checkpoint.chip.cycles, cycle),
  );
}

/** The recording's runner at the first moment at or after `cycle`. */
export function replayTo(recording: Recording, cycle: number): Runner {
  const { runner, legs } = recording;
  const { checkpoint } = legs[legIndexAt(recording, cycle)];
  if (runner.cycle < checkpoint.chip.cycles || runner.cycle > cycle) runner.restore(checkpoint);
  runner.runTo(cycle);
  return runner;
}

/** The start of the step that is under way at `cycle`: instructions take up to four. */
export function stepStartAt(recording: Recording, cycle: number): number {
  const runner = replayTo(recording, cycle);
  return runner.cycle > cycle ? Math.max(0, runner.scene.previousCycle) : runner.cycle;
}
