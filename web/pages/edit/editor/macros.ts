/** The macros that a draft defines, for help and completion. */
import type { SourceFile } from '../../../../sim/image/debug-info.ts';

export interface MacroHelp {
  name: string;
  /** Such as `store variable, bank`. */
  syntax: string;
  /** The comment above its definition. */
  meaning: string;
  path: string;
  line: number;
}

/** By lower-case name: the assembler ignores a macro's letter case. */
export function macrosIn(sources: readonly SourceFile[]): Map<string, MacroHelp> {
  const macros = new Map<string, MacroHelp>();
  for (const { path, text } of sources) {
    let comment: string[] = [];
    for (const [index, line] of text.split('\n').entries()) {
      const [, name, parameters = ''] = /^\s*\.macro\s+([\w.]+),?([^;]*)/i.exec(line) ?? [];
      if (name) {
        const syntax = `${name} ${parameters.trim()}`.trimEnd();
        macros.set(name.toLowerCase(), {
          name,
          syntax,
          meaning: comment.join(' '),
          path,
          line: index + 1,
        });
      }
      if (line.startsWith(';')) comment.push(line.slice(1).trim());
      else comment = [];
    }
  }
  return macros;
}
