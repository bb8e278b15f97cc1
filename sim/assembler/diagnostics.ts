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
