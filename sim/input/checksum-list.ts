/** The lines that sha512sum and its relatives write and read. */
import { InputError } from '../errors.ts';
import { counted } from '../text/numbers.ts';

export interface Checksum {
  /** Lower-case hex. */
  digest: string;
  name: string;
  /** The algorithm, in a line such as `SHA512 (name) = …`. */
  tag?: string;
}

export interface ListLine {
  lineNumber: number;
  /** Undefined if the line is not a checksum. */
  checksum?: Checksum;
}

/** sha512sum's own form. The second separator is `*` for a file that was read as binary. */
const PLAIN = /^(?<digest>[0-9a-f]+)[ \t][ *]?(?<name>.+)$/is;
/** From BSD's tools, `sha512sum --tag` and OpenSSL. */
const TAGGED = /^(?<tag>[a-z][\w/-]*) ?\((?<name>.+)\) ?= ?(?<digest>[0-9a-f]+)[ \t]*$/is;

const ESCAPES: Partial<Record<string, string>> = { '\\': '\\\\', '\n': '\\n', '\r': '\\r' };

/** A name with a backslash or a line break is escaped, and a backslash starts its line. */
export function lineWithName(name: string, write: (name: string) => string): string {
  const escaped = name.replace(/[\\\n\r]/g, (character) => ESCAPES[character] ?? character);
  return (escaped === name ? '' : '\\') + write(escaped);
}

export function formatChecksum({ digest, name }: Checksum): string {
  return lineWithName(name, (escaped) => `${digest}  ${escaped}`);
}

function unescaped(name: string): string {
  return name.replace(
    /\\[\\nr]/g,
    (escape) => Object.keys(ESCAPES).find((key) => ESCAPES[key] === escape) ?? escape,
  );
}

function parseChecksum(line: string): Checksum | undefined {
  const isEscaped = line.startsWith('\\');
  const rest = isEscaped ? line.slice(1) : line;
  const found = (PLAIN.exec(rest) ?? TAGGED.exec(rest))?.groups as Checksum | undefined;
  if (!found || found.digest.length % 2 === 1) return undefined;
  const name = isEscaped ? unescaped(found.name) : found.name;
  return { ...found, digest: found.digest.toLowerCase(), name };
}

/** Every line but blank ones and comments. */
export function parseChecksumList(text: string): ListLine[] {
  return text.split(/\r\n|\r|\n/).flatMap((rawLine, index) => {
    // trimStart() also takes off a byte order mark. A name may end with a space.
    const line = rawLine.trimStart();
    if (line === '' || /^[#;]/.test(line)) return [];
    return { lineNumber: index + 1, checksum: parseChecksum(line) };
  });
}

export interface NamedAlgorithm {
  /** Such as `sha3-256`, and `SHA3-256`. */
  algorithm: string;
  algorithmTitle: string;
}

/** One spelling for `SHA512/256`, `SHA2-512/256`, `SHA512t256` and `sha512-256`. */
function plainName(tag: string): string {
  return tag
    .toLowerCase()
    .replace(/^sha2-/, 'sha')
    .replace(/[^a-z\d]|(?<=\d)t(?=\d)/g, '');
}

/** Refuses a digest that this algorithm cannot have made, which a bare mismatch would hide. */
export function checkDigestFits(
  { digest, tag }: Pick<Checksum, 'digest' | 'tag'>,
  { algorithm, algorithmTitle }: NamedAlgorithm,
  outputBytes: number,
): void {
  if (tag !== undefined && plainName(tag) !== plainName(algorithm)) {
    throw new InputError(`The digest is marked ${tag}, and this core computes ${algorithmTitle}.`);
  }
  if (digest.length !== 2 * outputBytes) {
    throw new InputError(
      `The digest has ${counted(digest.length / 2, 'byte')}, and ${algorithmTitle} gives ${outputBytes}.`,
    );
  }
}
