/** What the page's jobs need for an HMAC tag. It is loaded only when a key is asked for. */
import type { Keying } from '../../../sim/core/hasher.ts';
import { keyingOf, tagCalls } from '../../../sim/core/hmac-calls.ts';
import { InputError } from '../../../sim/errors.ts';
import type { Core } from '../../../sim/image/manifest.ts';
import type { HostCall } from '../../../sim/run/host-call.ts';
import { loadWithHmac } from '../../state/catalogue/with-library.ts';

export { nameTagBlocks } from './tag-blocks.ts';

export interface Tagger {
  /** Built with HMAC. */
  core: Core;
  keying: Keying;
  callsFor: (message: Uint8Array) => HostCall[];
}

export async function loadTagger(core: Core, key: Uint8Array): Promise<Tagger> {
  const { value: build, problem } = await loadWithHmac(core);
  if (!build) throw new InputError(problem);
  return {
    core: build.core,
    keying: keyingOf(build, key),
    callsFor: (message) => tagCalls(build, key, message),
  };
}
