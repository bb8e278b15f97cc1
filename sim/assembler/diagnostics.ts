/** What the assembler says about a wrong source. */

/** Lines and columns count from 1. A column counts UTF-16 units, as an editor does. */
export interface Location {
  path: string;
  line: number;
  column: number;
}

/** The place that invoked a macro, or the start of a `.rept`, `.irp` or `.irpc` block. */
export interface TrailStep extends Location {
  macro: string;
}

export interface Diagnostic extends Location {
  /** A sentence, fit to show as text. */
  message: string;
  /** The expansions that led to the line, innermost first. */
  trail: TrailStep[];
}

/** Where a statement was typed. */
export interface Origin extends Location {
  /** The whole line as typed, to find the column of a word in. */
  typed: string;
}

/** A statement as it is met: once for each expansion of the block that holds it. */
export interface Site {
  origin: Origin;
  within?: { macro: string; site: Site };
}

/** A fault in one statement. Assembly goes on with the next. */
export class SourceError extends Error {
  /** The text that the column should point at. */
  readonly near: string;

  constructor(message: string, near = '') {
    super(message);
    this.near = near;
  }
}

/** A fault after which there is no going on, such as a limit. */
export class FatalError extends SourceError {}

/** The chip lacks an instruction or the room. Linking goes on, so that every cause is found. */
export class FitError extends SourceError {}

/** A mere consequence of a fault that has been reported. */
export class FollowUpError extends SourceError {}

/** Ends the assembly once its cause has been reported. */
export class Abandoned extends Error {}

const LONGEST_QUOTE = 60;
const MOST_DIAGNOSTICS = 50;
/** Beyond this many diagnostics, another use of a missing instruction is left out. */
const MOST_WITH_REPEATS = 20;
/** One wrong line in a loop is reported once, but must not be met for ever. */
const MOST_FAULTS = 2000;

export function quoted(text: string): string {
  return `"${text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text}"`;
}

/** Text that a macro put together is not in the line; then the statement's start has to do. */
function columnOf({ typed, column }: Origin, near: string): number {
  if (near === '') return column;
  const code = typed.split(';', 1)[0];
  const joinsWord = (at: number, edge: number): boolean =>
    /\w\w/.test(code.charAt(at) + near.charAt(edge));
  for (let at = code.indexOf(near, column - 1); at >= 0; at = code.indexOf(near, at + 1)) {
    if (!joinsWord(at - 1, 0) && !joinsWord(at + near.length, near.length - 1)) return at + 1;
  }
  return column;
}

function diagnosticAt(site: Site, { message, near }: SourceError): Diagnostic {
  const trail: TrailStep[] = [];
  for (let step = site.within; step; step = step.site.within) {
    const { path, line, column } = step.site.origin;
    trail.push({ macro: step.macro, path, line, column });
  }
  const { path, line, typed } = site.origin;
  // A continued line is longer than its first part.
  const column = Math.min(columnOf(site.origin, near), typed.length + 1);
  return { path, line, column, message, trail };
}

export class Reporter {
  readonly diagnostics: Diagnostic[] = [];
  /** What does not stop the assembly. */
  readonly warnings: Diagnostic[] = [];
  private readonly seen = new Set<string>();
  private faults = 0;

  /** Takes what a `catch` caught, and throws on what is not the source's fault. */
  report(site: Site, error: unknown): void {
    if (!(error instanceof SourceError)) throw error;
    const { path, line, column } = site.origin;
    const isMisfit = error instanceof FitError;
    const isRepeat = isMisfit && this.diagnostics.some(({ message }) => message === error.message);
    if (isRepeat && this.diagnostics.length >= MOST_WITH_REPEATS) return;
    const key = `${path}:${line}:${column}:${error.message}`;
    if (!(error instanceof FollowUpError) && !this.seen.has(key)) {
      this.seen.add(key);
      this.diagnostics.push(diagnosticAt(site, error));
    }
    if (error instanceof FatalError || (!isMisfit && ++this.faults > MOST_FAULTS))
      throw new Abandoned();
    if (this.diagnostics.length === MOST_DIAGNOSTICS) {
      const enough = new SourceError(`Assembly stops here, after ${MOST_DIAGNOSTICS} errors.`);
      this.diagnostics.push(diagnosticAt(site, enough));
      throw new Abandoned();
    }
  }

  warn(site: Site, message: string): void {
    const key = `${site.origin.path}:${site.origin.line}:${message}`;
    if (this.seen.has(key) || this.warnings.length === MOST_DIAGNOSTICS) return;
    this.seen.add(key);
    this.warnings.push(diagnosticAt(site, new SourceError(message)));
  }

  attempt(site: Site, work: () => void): void {
    try {
      work();
    } catch (error) {
      this.report(site, error);
    }
  }

  /** Stops after any error but a `FitError`. */
  stopIfAny(): void {
    if (this.faults > 0) throw new Abandoned();
  }
}

const LONGEST_TRAIL = 8;

/** As compilers print it: the error's line, then a line for each step of its trail. */
function linesOf(diagnostic: Diagnostic, severity: string): string[] {
  const place = ({ path, line, column }: Location): string => `${path}:${line}:${column}`;
  const notes = diagnostic.trail.map(
    (step) => `${place(step)}: note: in the expansion of ${step.macro}`,
  );
  const hidden = notes.length - LONGEST_TRAIL;
  if (hidden > 1) notes.splice(LONGEST_TRAIL / 2, hidden, `(${hidden} more expansions)`);
  return [`${place(diagnostic)}: ${severity}: ${diagnostic.message}`, ...notes];
}

export function diagnosticLines(diagnostic: Diagnostic): string[] {
  return linesOf(diagnostic, 'error');
}

export function warningLines(warning: Diagnostic): string[] {
  return linesOf(warning, 'warning');
}
