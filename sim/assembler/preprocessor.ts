/** The part of the C preprocessor that assembly needs: includes, plain defines and conditions. */
import { attempt } from '../errors.ts';
import type { SourceFile } from '../image/debug-info.ts';
import { LIMITS } from '../input/limits.ts';
import { includedPath } from '../text/paths.ts';
import { Branches } from './branches.ts';
import { checkNesting } from './budget.ts';
import type { Budget } from './budget.ts';
import { conditionHolds } from './c-condition.ts';
import { logicalLines } from './c-lexer.ts';
import { Defines, leadingName } from './defines.ts';
import { FatalError, quoted, SourceError } from './diagnostics.ts';
import type { Origin, Reporter, Site } from './diagnostics.ts';
import { scrub } from './statements.ts';
import type { Statement } from './statements.ts';

const DIRECTIVE = /^\s*#(\s*)(\w*)(.*)$/s;
/** After `# `, any other word starts a comment. */
const UNSUPPORTED = new Set(['pragma', 'line', 'warning', 'include_next', 'import', 'ident']);

export interface PreprocessorSetting {
  readSource: (path: string) => string | undefined;
  defines: Readonly<Record<string, string>>;
  reporter: Reporter;
  budget: Budget;
}

export class Preprocessor {
  private readonly texts = new Map<string, string>();
  private readonly statements: Statement[] = [];
  private readonly setting: PreprocessorSetting;
  private readonly defines: Defines;
  private depth = 0;

  constructor(setting: PreprocessorSetting) {
    this.setting = setting;
    this.defines = new Defines(setting.defines, setting.budget);
  }

  get sources(): SourceFile[] {
    return Array.from(this.texts, ([path, text]) => ({ path, text }));
  }

  run(entryPath: string): Statement[] {
    const origin = { path: entryPath, line: 1, column: 1, typed: '' };
    this.setting.reporter.attempt({ origin }, () => this.readFile(entryPath, ''));
    return this.statements;
  }

  private textOf(path: string, near: string): string {
    const known = this.texts.get(path);
    if (known !== undefined) return known;
    const { value: text, problem } = attempt(() => this.setting.readSource(path));
    if (problem !== undefined) throw new SourceError(`${quoted(path)}: ${problem}`, near);
    if (text === undefined) throw new SourceError(`There is no file ${quoted(path)}.`, near);
    const { bytes, rule } = LIMITS.source;
    if (text.length > bytes || new TextEncoder().encode(text).length > bytes)
      throw new FatalError(`${rule}, and ${quoted(path)} is longer.`, near);
    if (text.includes('\0'))
      throw new FatalError(`${quoted(path)} is not UTF-8 text: it holds zero bytes.`, near);
    this.texts.set(path, text);
    return text;
  }

  private readFile(path: string, near: string): void {
    const { reporter, budget } = this.setting;
    const source = this.textOf(path, near);
    checkNesting(this.depth++, 'Includes');
    budget.spendCharacters(source.length);
    const branches = new Branches('#');
    for (const { text, line, typed, endless } of logicalLines(source)) {
      const origin = { path, line, column: Math.max(text.search(/\S/), 0) + 1, typed };
      reporter.attempt({ origin }, () => {
        budget.spendLines(1);
        if (endless) throw new SourceError('This comment has no "*/".', '/*');
        const directive = DIRECTIVE.exec(text);
        if (directive) this.obey(directive, { origin }, branches);
        else if (branches.active) this.keep(text, origin);
      });
    }
    for (const site of branches.closeTo(0)) reporter.report(site, branches.unclosed());
    this.depth--;
  }

  private keep(text: string, origin: Origin): void {
    const before = this.statements.length;
    scrub(this.defines.expand(text), origin, this.statements);
    // Each further statement counts as a line.
    this.setting.budget.spendLines(Math.max(this.statements.length - before - 1, 0));
  }

  private obey([, gap, name, tail]: string[], site: Site, branches: Branches): void {
    const { defines } = this;
    const text = tail.trim();
    const holds = (): boolean => conditionHolds(text, defines);
    const isDefined = (): boolean => defines.has(leadingName(text));
    if (name === 'if') branches.begin(site, holds);
    else if (name === 'ifdef') branches.begin(site, isDefined);
    else if (name === 'ifndef') branches.begin(site, () => !isDefined());
    else if (name === 'elif') branches.otherwise('#elif', holds);
    else if (name === 'else') branches.otherwise('#else');
    else if (name === 'endif') branches.end();
    else if (!branches.active) return;
    else if (name === 'include') this.include(site.origin.path, text);
    else if (name === 'define') defines.define(text);
    else if (name === 'undef') defines.remove(leadingName(text));
    else if (name === 'error') throw new SourceError(`#error ${text}`);
    else if (UNSUPPORTED.has(name) || (gap === '' && name !== ''))
      throw new SourceError(`The directive ${quoted(`#${name}`)} is not supported.`);
  }

  private include(from: string, written: string): void {
    const text = /^["<]/.test(written) ? written : this.defines.expand(written);
    if (text.startsWith('<')) {
      const message = `System headers such as ${quoted(text)} are not supported. Define the names that you need.`;
      throw new SourceError(message, text);
    }
    const target = /^"([^"]+)"/.exec(text)?.[1];
    if (target === undefined) throw new SourceError('#include takes a file name in double quotes.');
    this.readFile(includedPath(from, target), text);
  }
}
