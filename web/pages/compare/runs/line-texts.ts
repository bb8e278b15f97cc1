import type { DebugInfo } from '../../../../sim/image/debug-info.ts';

/** A repeated body's code counts under its `.endr`, which says nothing, so the body stands for it. */
function shownLines(text: string): string[] {
  const lines = text.split('\n').map((line) => line.trim().replace(/\s+/g, ' '));
  const open: number[] = [];
  return lines.map((line, index) => {
    if (/^\.(rept|irpc?)\b/.test(line)) open.push(index);
    const first = /^\.endr\b/.test(line) ? open.pop() : undefined;
    if (first === undefined) return line;
    const [repeat, body] = [first, first + 1].map((at) => lines[at].replace(/ *;.*/, ''));
    return `${repeat}: ${body}${index > first + 2 ? ' …' : ''}`;
  });
}

/** The text of each source line, under a name such as `sha512/walk.inc:152`. */
export function lineTexts(debugs: readonly DebugInfo[]): Map<string, string> {
  return new Map(
    debugs
      .flatMap(({ sources }) => sources)
      .flatMap(({ path, text }) =>
        shownLines(text).map((line, index) => [`${path}:${index + 1}`, line] as const),
      ),
  );
}
