import { NONE } from '../../../sim/run/scene.ts';
import type { View } from '../../../sim/debugger/view.ts';
import { drbgText } from '../drbg-text.ts';
import { hmacText } from '../hmac-text.ts';

export interface Story {
  /** What to notice. */
  headline: string;
  /** What is happening now. */
  caption: string;
}

/** What the chip is doing while no round runs. */
export function outsideText(view: View): string {
  return drbgText(view) ?? hmacText(view) ?? spongeText(view);
}

function spongeText({ recording, moment: { scene, next } }: View): string {
  const call = recording.program.calls.at(scene.call);
  if (!call) return 'Done: the output has been read from the start of the state.';
  if (!next) return 'The run has stopped here.';
  switch (scene.phase) {
    case 'call':
      return `The host is about to call ${call.name}().`;
    case 'init':
      return 'init() sets all 25 lanes to zero.';
    case 'absorb':
      return 'Absorbing: the message is XORed into the first lanes, the rate.';
    case 'pad':
      return 'Padding: two bytes, XORed in, mark the end of the message and the end of the block.';
    case 'squeeze':
      return 'Squeezing: the output is copied from the first lanes.';
    case 'leave':
      return `Block ${scene.block} has had its rounds. The permutation restores registers and returns.`;
    default:
      return scene.block === NONE
        ? `${call.name}() is running.`
        : `Block ${scene.block} is entering the permutation, ahead of round 0.`;
  }
}
