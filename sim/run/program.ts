import { DEFAULT_DEVICE, deviceOf } from '../device/devices.ts';
import type { Device } from '../device/devices.ts';
import { SRAM_START } from '../device/memory-map.ts';
import { messageCalls } from '../core/hash-calls.ts';
import { CALL_CYCLE_LIMIT } from './host-call.ts';
import type { HostCall, Idle } from './host-call.ts';
import type { DebugInfo } from '../image/debug-info.ts';
import type { CoreLayout } from '../image/manifest.ts';

/** A what-if: the byte at `address` becomes `value` when the run reaches `cycle`. */
export interface Edit {
  cycle: number;
  address: number;
  value: number;
}

/** What the debugger runs: an image and the calls that the host makes. Cycle 0 is the first call. */
export interface Program {
  device: Device;
  image: Uint8Array;
  debug: DebugInfo;
  idle: Idle;
  calls: HostCall[];
  /** The flash byte address of the function whose calls count as blocks. */
  blockEntry: number;
  /** Where markers placed in the context count from. */
  contextAddress: number;
  /** In cycle order. */
  edits: readonly Edit[];
  callCycleLimit: number;
  /** The image runs by itself from reset, as one long call, and the host makes none. */
  fromReset?: boolean;
}

export interface CoreFiles {
  core: CoreLayout;
  image: Uint8Array;
  debug: DebugInfo;
}

/** What the host reads back is a digest only if a message was hashed. */
export function outputName({ calls }: Program): 'Digest' | 'Output' {
  return calls.some(({ name }) => name === 'final') ? 'Digest' : 'Output';
}

export function messageProgram(
  { core, image, debug }: CoreFiles,
  message: Uint8Array,
  outputBytes?: number,
): Program {
  return {
    device: deviceOf(core),
    image,
    debug,
    idle: core,
    calls: messageCalls(core, message, outputBytes),
    blockEntry: core.code.block,
    contextAddress: core.data.context,
    edits: [],
    callCycleLimit: CALL_CYCLE_LIMIT,
  };
}

/** An address at which the program counter never is. */
const NOWHERE = -2;

export function resetProgram(
  { image, debug }: Omit<CoreFiles, 'core'>,
  staticEnd = SRAM_START,
  callCycleLimit = CALL_CYCLE_LIMIT,
): Program {
  return {
    device: DEFAULT_DEVICE,
    image,
    debug,
    idle: { code: { ready: NOWHERE }, data: { staticEnd } },
    calls: [],
    blockEntry: NOWHERE,
    contextAddress: SRAM_START,
    edits: [],
    callCycleLimit,
    fromReset: true,
  };
}
