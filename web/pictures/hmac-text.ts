/** Captions for what HMAC does around its core, which a core's picture cannot know. */
import type { View } from '../../sim/debugger/view.ts';
import { makesTag } from '../../sim/run/program.ts';

const PHASES: Partial<Record<string, string>> = {
  key: 'HMAC fills the key up to a block, and XORs it with 0x36 for the inner hash and 0x5c for the outer.',
  wipe: 'HMAC clears what the hashes left behind, which would give away the key.',
};

/** Undefined in any other run, and in the core's own phases. */
export function hmacText({ recording: { program }, moment: { scene } }: View): string | undefined {
  if (!makesTag(program)) return undefined;
  return scene.call < program.calls.length
    ? PHASES[scene.phase]
    : 'Done. The tag is the outer hash’s digest, and the states of both hashes have been wiped.';
}
