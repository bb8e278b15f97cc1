/** A two-block message on a SHA-512 core, beside what an independent model makes of it. */
import { viewAt } from '../../sim/debugger/view.ts';
import { shapeOf } from '../../web/pictures/sha512/shape.ts';
import { compress, INITIAL_STATES, littleEndian } from '../firmware/sha512-model.ts';
import { FAMILY } from '../firmware/sha512-trace.ts';
import { coreById, seededBytes } from '../support/cores.ts';
import { recordingOf } from '../support/recordings.ts';
import { sampled } from '../support/thorough.ts';

export const MESSAGE = seededBytes(200, 'pictures');

export function modelOf(algorithm: string) {
  const padded = Buffer.alloc(256);
  padded.set([...MESSAGE, 0x80]);
  padded.writeUInt16BE(8 * MESSAGE.length, 254);
  const first = compress(INITIAL_STATES[algorithm], padded.subarray(0, 128));
  return [first, compress(first.state, padded.subarray(128))];
}

function run(id: string) {
  const recording = recordingOf(id, MESSAGE);
  const { timeline } = recording;
  const blocks = modelOf(coreById(id).algorithm);
  return {
    recording,
    timeline,
    blocks,
    shape: shapeOf(recording.program),
    at: (cycle: number) => viewAt(recording, cycle),
    /** Each round's span, with the model's variables and values. */
    rounds: blocks.flatMap((block, index) =>
      timeline.rounds(timeline.block(index)).map((span, t) => ({ span, ...block.rounds[t] })),
    ),
  };
}

const runs = new Map<string, ReturnType<typeof run>>();

export function runOf(id: string) {
  if (!runs.has(id)) runs.set(id, run(id));
  return runs.get(id);
}

/** Undefined unless all of it is shown. */
export function shownWord({ bytes }) {
  return Array.from(bytes).includes(undefined) ? undefined : littleEndian(bytes);
}

/** Whether every byte that is shown belongs to `word`. */
export function isPartOf({ bytes }, word: bigint) {
  return bytes.every(
    (byte, index) => byte === undefined || BigInt(byte) === ((word >> BigInt(8 * index)) & 0xffn),
  );
}

/** The truncated hashes have SHA-512's own rounds, so one stands for them. */
export const DRAWN_CORES = sampled(
  FAMILY,
  ({ id, algorithm }) => algorithm === 'sha512' || id === 'sha384-walk',
);
