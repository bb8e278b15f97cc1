/** The host calls that hash a message. Hashing and debugging share them, so their cycles agree. */
import type { CoreLayout } from '../image/manifest.ts';
import type { HostCall } from './host-call.ts';

export function initCall({ code, data }: CoreLayout): HostCall {
  return { name: 'init', entry: code.init, args: [data.context] };
}

/** `piece` must fit the image's buffer. */
export function updateCall({ code, data }: CoreLayout, piece: Uint8Array): HostCall {
  return {
    name: 'update',
    entry: code.update,
    args: [data.context, data.buffer, piece.length],
    input: { address: data.buffer, bytes: piece },
  };
}

/** Leaves `digestBytes` bytes in the image's buffer. */
export function finalCall({ code, data }: CoreLayout): HostCall {
  return { name: 'final', entry: code.final, args: [data.context, data.buffer] };
}

/** Leaves `length` further bytes of output in the image's buffer. */
export function squeezeCall({ code, data }: CoreLayout, length: number): HostCall {
  if (code.squeeze === undefined) throw new RangeError('This core has output of one length only.');
  return { name: 'squeeze', entry: code.squeeze, args: [data.context, data.buffer, length] };
}

/** The lengths of the squeezes that follow `final`, for `outputBytes` in all. */
export function squeezeLengths({ digestBytes, data }: CoreLayout, outputBytes: number): number[] {
  const lengths = [];
  for (let done = digestBytes; done < outputBytes; done += data.bufferBytes) {
    lengths.push(Math.min(data.bufferBytes, outputBytes - done));
  }
  return lengths;
}

/** Every call for a message that is in memory as a whole. */
export function messageCalls(
  core: CoreLayout,
  message: Uint8Array,
  outputBytes = core.digestBytes,
): HostCall[] {
  const { bufferBytes } = core.data;
  const updates = Array.from({ length: Math.ceil(message.length / bufferBytes) }, (_, index) =>
    updateCall(core, message.subarray(index * bufferBytes, (index + 1) * bufferBytes)),
  );
  const squeezes = squeezeLengths(core, outputBytes).map((length) => squeezeCall(core, length));
  return [initCall(core), ...updates, finalCall(core), ...squeezes];
}
