/** Assembles and links one GNU assembly source, as `avr-gcc -mmcu=CHIP -nostdlib` does. */
import { DEFAULT_DEVICE } from '../device/devices.ts';
import type { Device } from '../device/devices.ts';
import type { SourceFile } from '../image/debug-info.ts';
import { Budget } from './budget.ts';
import { predefinedFor } from './defines.ts';
import { Abandoned, Reporter } from './diagnostics.ts';
import type { Diagnostic } from './diagnostics.ts';
import { link } from './link.ts';
import type { Linked } from './link.ts';
import { Preprocessor } from './preprocessor.ts';
import { Reader } from './reader.ts';
import { translate } from './translate.ts';
import { Unit } from './unit.ts';

/**
 * The text of a file, or undefined if there is none. An included file's path is joined to its
 * includer's folder and normalised: `common/avr.inc`, never `keccak/../common/avr.inc`.
 * An `InputError` from here becomes a diagnostic.
 */
export type ReadSource = (path: string) => string | undefined;

/** `symbols`, `positions` and `sources` are the arguments of `buildDebugInfo`. */
export interface Assembled extends Linked {
  ok: true;
  /** The entry and all that it includes, in the order first read. */
  sources: SourceFile[];
}

export interface Refused {
  ok: false;
  /** At least one, in the order met. */
  diagnostics: Diagnostic[];
  /** Set if the source is sound, but too large for the chip or uses instructions that it lacks. */
  unfit?: Linked & { lacking: string[] };
  sources: SourceFile[];
}

export type Assembly = Assembled | Refused;

/** Never throws for a bad source. `defines` are as `-D` gives them: `{ IMAGE: '1' }`. */
export function assemble(
  entryPath: string,
  readSource: ReadSource,
  defines: Readonly<Record<string, string>> = {},
  device: Device = DEFAULT_DEVICE,
): Assembly {
  const reporter = new Reporter();
  const budget = new Budget();
  const preprocessor = new Preprocessor({ readSource, defines: { ...predefinedFor(device), ...defines }, reporter, budget });
  try {
    const statements = preprocessor.run(entryPath);
    // With a file or a line missing, most further errors would be false.
    reporter.stopIfAny();
    const start = { origin: { path: entryPath, line: 1, column: 1, typed: '' } };
    const unit = new Unit(new Reader(statements, start, budget), device);
    translate(unit, reporter);
    const linked = link(unit, reporter);
    const { diagnostics } = reporter;
    const { sources } = preprocessor;
    if (diagnostics.length === 0) return { ok: true, ...linked, sources };
    return { ok: false, diagnostics, unfit: { ...linked, lacking: [...unit.lacking] }, sources };
  } catch (error) {
    if (!(error instanceof Abandoned)) throw error;
    return { ok: false, diagnostics: reporter.diagnostics, sources: preprocessor.sources };
  }
}
