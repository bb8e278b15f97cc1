import { InputError } from '../errors.ts';

/** Longer names are cut, so that a table without terminators cannot make reading quadratic. */
const LONGEST_NAME_BYTES = 512;
const UTF8 = new TextDecoder();

/** Reads little-endian fields in turn. Going past the end is an InputError that names `what`. */
export class ByteReader {
  offset = 0;
  private readonly bytes: Uint8Array;
  private readonly what: string;

  constructor(bytes: Uint8Array, what: string) {
    this.bytes = bytes;
    this.what = what;
  }

  get left(): number {
    return this.bytes.length - this.offset;
  }

  take(length: number): Uint8Array {
    this.skip(length);
    return this.bytes.subarray(this.offset - length, this.offset);
  }

  skip(length: number): this {
    if (!(length >= 0 && length <= this.left)) this.refuse('ends too soon');
    this.offset += length;
    return this;
  }

  /** A reader of the next `length` bytes alone. */
  part(length: number): ByteReader {
    return new ByteReader(this.take(length), this.what);
  }

  unsigned(length: number): number {
    this.skip(length);
    let value = 0;
    for (let back = 1; back <= length; back++) value = value * 256 + this.bytes[this.offset - back];
    return value;
  }

  /** DWARF's LEB128: seven bits a byte, lowest first. */
  varying(signed = false): number {
    let value = 0;
    for (let weight = 1; weight < 2 ** 70; weight *= 128) {
      const byte = this.unsigned(1);
      const isLast = byte < 0x80;
      value += weight * (isLast && signed && byte >= 0x40 ? byte - 0x80 : byte & 0x7f);
      if (isLast) return value;
    }
    return this.refuse('has a number without an end');
  }

  text(): string {
    const text = textAt(this.bytes, this.offset);
    this.skip(this.bytes.indexOf(0, this.offset) + 1 - this.offset || -1);
    return text;
  }

  refuse(cause: string): never {
    throw new InputError(`${this.what} ${cause}.`);
  }
}

/** The zero-terminated text at `offset` of a string table; empty if that is outside it. */
export function textAt(table: Uint8Array, offset: number): string {
  const bytes = table.subarray(offset, offset + LONGEST_NAME_BYTES);
  const end = bytes.indexOf(0);
  return UTF8.decode(end < 0 ? bytes : bytes.subarray(0, end));
}
