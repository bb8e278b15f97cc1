/**
 * Joins a translation unit and all that it includes into one file. A library of plain `.S`, `.c`
 * and `.h` files goes into any build system, whatever that compiles, copies or overlooks.
 */
import type { SourceFile } from '../image/debug-info.ts';
import { includedPath } from '../text/paths.ts';

const INCLUDE = /^\s*#\s*include\s*(?:"([^"]+)"|(\w+))(.*)$/;
const SYSTEM_HEADER = /^(?:avr|util|compat)\/\w+\.h$/;
const STRING_DEFINE = /^\s*#\s*define\s+(\w+)\s+"([^"]+)"/;
const STRING_OR_COMMENT = /"(?:\\.|[^"\\])*"|\/\/.*|\/\*.*?(?:\*\/|$)/g;

function endsInComment(line: string, startsInComment: boolean): boolean {
  const last = `${startsInComment ? '/*' : ''}${line}`.match(STRING_OR_COMMENT)?.at(-1) ?? '';
  return last.startsWith('/*') && !last.slice(2).endsWith('*/');
}

function banner(title: string): string {
  return `/* ${`==== ${title} `.padEnd(74, '=')} */`;
}

/** A path in `replaced` gives its text, with no banner, in place of the source's. */
export function inlineIncludes(
  entry: SourceFile,
  sources: SourceFile[],
  replaced: ReadonlyMap<string, string> = new Map(),
): string {
  const strings = new Map<string, string>();

  function included(name: string, trail: string[]): string[] {
    const path = includedPath(trail[0], name);
    const replacement = replaced.get(path);
    if (replacement !== undefined) return [replacement];
    // A file that includes itself compiles only with a guard, which leaves nothing of it.
    if (trail.includes(path)) return [];
    const file = sources.find((source) => source.path === path);
    if (!file && SYSTEM_HEADER.test(name)) return [`#include <${name}>`];
    // The sources lack what only a false #if includes.
    if (!file) return [`#error "${path} is not part of this library"`];
    return [...linesOf(file, trail), banner(`end of ${path}`)];
  }

  function linesOf({ path, text }: SourceFile, trail: string[]): string[] {
    let inComment = false;
    const lines = text
      .replace(/^\uFEFF/, '')
      .trimEnd()
      .split(/\r\n?|\n/)
      .flatMap((line) => {
        const code = inComment ? '' : line;
        inComment = endsInComment(line, inComment);
        const define = STRING_DEFINE.exec(code);
        if (define) strings.set(define[1], define[2]);
        const include: (string | undefined)[] = INCLUDE.exec(code) ?? [];
        const [, quoted, macro = '', rest = ''] = include;
        const name = quoted ?? strings.get(macro);
        if (name === undefined) return [line];
        return [...included(name, [path, ...trail]), ...(rest.includes('/*') ? [rest] : [])];
      });
    return [banner(path), ...lines];
  }

  return `${linesOf(entry, []).join('\n')}\n`;
}
