/**
 * ESLint rules that keep imports running one way. Every way of naming another file counts: imports
 * and exports, of types too, `import()`, and the `new URL(…, import.meta.url)` of a worker. That is
 * why they are written here: eslint-plugin-import-x passes over circles of types, and workers.
 */
import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import ts from 'typescript';

/** The string that names another file, if `node` is a way of doing so. */
function specifierOf(node) {
  if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) return node.moduleSpecifier;
  if (ts.isImportTypeNode(node)) return node.argument.literal;
  const isImport =
    ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword;
  const isUrl = ts.isNewExpression(node) && node.expression.text === 'URL';
  return isImport || isUrl ? node.arguments?.[0] : undefined;
}

/** The project's files that `text` names, each with the offset at which it does. */
function importsIn(file, text) {
  const source = ts.createSourceFile(file, text, ts.ScriptTarget.Latest);
  const found = [];
  function visit(node) {
    const specifier = specifierOf(node);
    if (specifier && ts.isStringLiteralLike(specifier) && specifier.text.startsWith('.')) {
      const target = path.resolve(path.dirname(file), specifier.text);
      found.push({ target, offset: specifier.getStart(source) });
    }
    ts.forEachChild(node, visit);
  }
  visit(source);
  return found;
}

/** By file. An editor keeps ESLint running, so an entry lasts only until its file changes. */
const parsed = new Map();

function targetsOf(file) {
  const changed = /\.[jt]sx?$/.test(file) && statSync(file, { throwIfNoEntry: false })?.mtimeMs;
  if (!changed) return [];
  if (parsed.get(file)?.changed !== changed)
    parsed.set(file, { changed, imports: importsIn(file, readFileSync(file, 'utf8')) });
  return parsed.get(file).imports.map(({ target }) => target);
}

/** A chain of imports from `from` to `to`. `seen` holds the files that are known to lead nowhere. */
function chain(from, to, seen) {
  if (from === to) return [to];
  if (seen.has(from)) return undefined;
  seen.add(from);
  for (const target of targetsOf(from)) {
    const rest = chain(target, to, seen);
    if (rest) return [from, ...rest];
  }
  return undefined;
}

/** `judge(context)` gives a function that says what is wrong with importing a file, if anything. */
function importRule(schema, judge) {
  return {
    meta: { type: 'problem', schema },
    create: (context) => ({
      Program() {
        const { filename, sourceCode } = context;
        const problemWith = judge(context);
        for (const { target, offset } of importsIn(filename, sourceCode.text)) {
          const message = problemWith(target);
          if (message) context.report({ loc: sourceCode.getLocFromIndex(offset), message });
        }
      },
    }),
  };
}

function projectPath(cwd, file) {
  return path.relative(cwd, file).replaceAll(path.sep, '/');
}

const noCircles = importRule([], ({ cwd, filename }) => {
  const seen = new Set();
  return (target) => {
    const circle = chain(target, filename, seen)?.map((file) => projectPath(cwd, file));
    return circle && `This import closes a circle: ${circle.join(' → ')}.`;
  };
});

/** The floor that holds a file, and the part of it: an entry, or one of a `folder/*`'s folders. */
function placeOf(file, floors) {
  for (const [floor, entries] of floors.entries()) {
    for (const entry of [entries].flat()) {
      const depth = entry.split('/').length;
      const part = file.split('/').slice(0, depth).join('/');
      const isIn = entry.endsWith('/*') ? part.startsWith(entry.slice(0, -1)) : part === entry;
      if (isIn) return { floor, part };
    }
  }
  return undefined;
}

/**
 * The option lists the floors from the top down. A floor is a folder or file, or an array of them
 * that may not import each other; `folder/*` stands for such an array of all that is in `folder`.
 * Every file that the rule is applied to must be on a floor.
 */
const floors = importRule([{ type: 'array' }], ({ cwd, filename, options: [list], report }) => {
  const from = placeOf(projectPath(cwd, filename), list);
  if (!from) {
    const message = 'This file is on no floor: see eslint.config.js.';
    report({ loc: { line: 1, column: 0 }, message });
  }
  return (target) => {
    const to = placeOf(projectPath(cwd, target), list);
    if (!from || !to || to.part === from.part || to.floor > from.floor) return undefined;
    const where = to.floor < from.floor ? 'above' : 'beside';
    return `${from.part} must not import ${to.part}, which is ${where} it.`;
  };
});

export default { rules: { 'no-circles': noCircles, floors } };
