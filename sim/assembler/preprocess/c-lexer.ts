/** Sees a source as the C preprocessor does, to which `;` starts no comment. */

/** A quote that is never closed takes the rest of its line, as the apostrophe of "don't" does. */
export const QUOTED = String.raw`"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?`;
const QUOTE_OR_COMMENT = new RegExp(String.raw`${QUOTED}|/[/*]`, 'gs');

export interface LogicalLine {
  /** Comments are blanked out, so that columns stay. */
  text: string;
  /** The number and the text of the line where its code starts. */
  line: number;
  typed: string;
  /** It opens a comment that the file never closes. */
  endless: boolean;
}

/** Joins the lines that a backslash or a comment continues, and drops C's comments. */
export function* logicalLines(source: string): Generator<LogicalLine> {
  const lines = source.replace(/^\uFEFF/, '').split(/\r\n|\r|\n/);
  let next = 0;

  const spliced = (): string => {
    let text = '';
    for (;;) {
      const line = lines[next++];
      const trimmed = line.trimEnd();
      if (!trimmed.endsWith('\\') || next === lines.length) return text + line;
      text += trimmed.slice(0, -1);
    }
  };

  while (next < lines.length) {
    const logical = { text: '', line: next + 1, typed: lines[next], endless: false };
    let rest = spliced();
    let from = 0;
    while (from < rest.length) {
      QUOTE_OR_COMMENT.lastIndex = from;
      const match = QUOTE_OR_COMMENT.exec(rest);
      const isComment = match?.[0].startsWith('/');
      const end = !match ? rest.length : isComment ? match.index : QUOTE_OR_COMMENT.lastIndex;
      logical.text += rest.slice(from, end);
      from = end;
      if (!isComment) continue;
      if (match?.[0] === '//') break;
      let close = rest.indexOf('*/', from + 2);
      while (close < 0 && next < lines.length) {
        [rest, from] = [spliced(), 0];
        close = rest.indexOf('*/');
        if (close >= 0 && logical.text.trim() === '')
          Object.assign(logical, { text: '', line: next, typed: lines[next - 1] });
      }
      logical.endless = close < 0;
      if (logical.endless) break;
      logical.text += ' '.repeat(close + 2 - from);
      from = close + 2;
    }
    yield logical;
  }
}
