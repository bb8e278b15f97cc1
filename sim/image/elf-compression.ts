/** Unpacks the debug sections that `-gz` and `--compress-debug-sections` leave. */
import { Unzlib } from 'fflate';
import { InputError } from '../errors.ts';
import { ByteReader } from './elf-bytes.ts';

const METHOD = { zlib: 1, zstd: 2 };
const MOST_BYTES = 32 * 2 ** 20;
/** Fed in pieces, so that data which unpacks to more than it says is caught early. */
const PIECE_BYTES = 4096;

function inflated(packed: Uint8Array, bytes: number, what: string): Uint8Array {
  if (bytes > MOST_BYTES) throw new InputError(`${what} would unpack to more than 32 MiB.`);
  const contents = new Uint8Array(bytes);
  let filled = 0;
  const stream = new Unzlib((piece) => {
    contents.set(piece, filled);
    filled += piece.length;
  });
  try {
    for (let at = 0; at < packed.length; at += PIECE_BYTES)
      stream.push(packed.subarray(at, at + PIECE_BYTES), at + PIECE_BYTES >= packed.length);
  } catch (cause) {
    throw new InputError(`${what} is damaged.`, { cause });
  }
  if (filled < bytes) throw new InputError(`${what} ends too soon.`);
  return contents;
}

/** ELF's own form has a header that names the method. GNU's older one renames the section. */
export function unpackSection(name: string, stored: Uint8Array, form: 'elf' | 'gnu'): Uint8Array {
  const what = `The compressed section ${name}`;
  const reader = new ByteReader(stored, what);
  if (form === 'gnu') {
    const size = reader.skip('ZLIB'.length).take(8);
    const bytes = size.reduce((value, byte) => value * 256 + byte, 0);
    return inflated(reader.take(reader.left), bytes, what);
  }
  const [method, bytes] = [reader.unsigned(4), reader.unsigned(4)];
  if (method !== METHOD.zlib)
    reader.refuse(
      `uses ${method === METHOD.zstd ? 'zstd' : 'an unknown method'}, and only zlib is read`,
    );
  return inflated(reader.skip(4).take(reader.left), bytes, what);
}
