/** Assembles and links one GNU assembly source, as `avr-gcc -mmcu=atmega128 -nostdlib` does. */
import type { LinkedSymbol, SourceFile, SourcePosition } from '../image/debug-info.ts';
import type { Diagnostic } from './diagnostics.ts';

/**
 * The text of a file, or undefined if there is none. An included file's path is joined to its
 * includer's folder and normalised: `common/avr.inc`, never `keccak/../common/avr.inc`.
 */
export type ReadSource = (path: string) => string | undefined;

/** The last three fields are the arguments of `buildDebugInfo`. */
export interface Assembled {
  ok: true;
  /** Flash from address 0: the code, then the first values of `.data`. */
  image: Uint8Array;
  symbols: LinkedSymbol[];
  positions: SourcePosition[];
  /** The entry and all that it includes, in the order first read. */
  sources: SourceFile[];
}

export interface Refused {
  ok: false;
  /** At least one, in the order met. */
  diagnostics: Diagnostic[];
  sources: SourceFile[];
}

export type Assembly = Assembled | Refused;

/** Never throws for a bad source. `defines` are as `-D` gives them: `{ IMAGE: '1' }`. */
export function assemble(
  entryPath: string,
  readSource: ReadSource,
  defines: Readonly<Record<string, string>> = {},
): Assembly {
  void [readSource, defines];
  const message = 'The assembler is not complete.';
  const diagnostics = [{ path: entryPath, line: 1, column: 1, message, trail: [] }];
  return { ok: false, diagnostics, sources: [] };
}
