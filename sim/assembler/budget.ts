/** The limits that keep a small source from taking endless time, memory or stack. */
import { FatalError, SourceError } from './diagnostics.ts';

const DEEPEST_NESTING = 64;
const DEEPEST_EXPRESSION = 256;
const MOST_LINES = 2_000_000;
const MOST_CHARACTERS = 64_000_000;
const MOST_WAITING_CHARACTERS = 4_000_000;
const MOST_INCLUDES = 10_000;
const MOST_SECTIONS = 1000;
const MOST_PARAMETERS = 100;
const LONGEST_LINE = 1024 ** 2;

/** `things` is a plural with a capital, such as `Macros`. */
export function checkNesting(depth: number, things: string): void {
  if (depth > DEEPEST_NESTING) throw new FatalError(`${things} may nest ${DEEPEST_NESTING} deep.`);
}

export function checkExpressionDepth(depth: number): void {
  if (depth > DEEPEST_EXPRESSION)
    throw new SourceError(`An expression may nest ${DEEPEST_EXPRESSION} deep.`);
}

export function checkLineLength(characters: number): void {
  if (characters > LONGEST_LINE) throw new FatalError('A line may expand to 1 MiB.');
}

export function checkSectionCount(count: number): void {
  if (count > MOST_SECTIONS) throw new FatalError('A source may have 1,000 sections.');
}

export function checkParameterCount(count: number): void {
  if (count > MOST_PARAMETERS)
    throw new SourceError(`A macro may have ${MOST_PARAMETERS} parameters.`);
}

/** Includes, defines, macros and loops all draw on this. */
export class Budget {
  private lines = 0;
  private includes = 0;
  private characters = 0;
  private waitingCharacters = 0;

  spendLines(count: number): void {
    this.lines += count;
    if (this.lines > MOST_LINES) throw new FatalError('A source may expand to 2 million lines.');
  }

  spendInclude(): void {
    if (++this.includes > MOST_INCLUDES)
      throw new FatalError('Files may be included 10,000 times in all.');
  }

  /** An expression that waits for a later symbol stays in memory. */
  spendWaiting(characters: number): void {
    this.waitingCharacters += characters;
    if (this.waitingCharacters > MOST_WAITING_CHARACTERS)
      throw new FatalError('Expressions with forward references may total 4 million characters.');
  }

  spendCharacters(count: number): void {
    this.characters += count;
    if (this.characters > MOST_CHARACTERS)
      throw new FatalError('A source may expand to 64 million characters.');
  }
}
