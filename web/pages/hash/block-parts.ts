/** Names the parts of a padded block. The bytes themselves come from the chip. */
import type { Core } from '../../../sim/image/manifest.ts';

export type PartKind = 'message' | 'padding' | 'length';

export interface Part {
  kind: PartKind;
  bytes: number;
}

/** How an algorithm's padded message ends. */
interface Ending {
  /** The fewest bytes that follow the message. */
  leastBytes: number;
  lengthBytes: number;
  /** Fixed bytes behind the length field. */
  trailerBytes?: number;
  /** For an algorithm that needs no padding, but pads even an empty message to a block. */
  leastBlocks?: number;
}

const SPONGE: Ending = { leastBytes: 1, lengthBytes: 0 };

/** From each algorithm's specification. Any other is taken to end as a sponge does. */
const ENDINGS: [algorithms: RegExp, Ending][] = [
  [/^sha(384|512)/, { leastBytes: 17, lengthBytes: 16 }],
  [/^(sha1|sha256|blake|bmw|groestl)/, { leastBytes: 9, lengthBytes: 8 }],
  [/^shavite/, { leastBytes: 11, lengthBytes: 8, trailerBytes: 2 }],
  [/^jh/, { leastBytes: 64, lengthBytes: 16 }],
  [/^skein/, { leastBytes: 0, lengthBytes: 0, leastBlocks: 1 }],
  [/^lane/, { leastBytes: 0, lengthBytes: 0 }],
];

/** Empty for a block past the padded message, such as one that squeezes. */
export function partsOf(
  { algorithm, blockBytes }: Pick<Core, 'algorithm' | 'blockBytes'>,
  messageBytes: number,
  block: number,
): Part[] {
  const ending = ENDINGS.find(([algorithms]) => algorithms.test(algorithm))?.[1] ?? SPONGE;
  const blocks = Math.ceil((messageBytes + ending.leastBytes) / blockBytes);
  const paddedEnd = Math.max(blocks, ending.leastBlocks ?? 0) * blockBytes;
  const lengthEnd = paddedEnd - (ending.trailerBytes ?? 0);
  const lengthStart = lengthEnd - ending.lengthBytes;
  const spans: [PartKind, number, number][] = [
    ['message', 0, messageBytes],
    ['padding', messageBytes, lengthStart],
    ['length', lengthStart, lengthEnd],
    ['padding', lengthEnd, paddedEnd],
  ];
  const first = block * blockBytes;
  return spans
    .map(([kind, start, end]) => ({
      kind,
      bytes: Math.min(end, first + blockBytes) - Math.max(start, first),
    }))
    .filter(({ bytes }) => bytes > 0);
}
