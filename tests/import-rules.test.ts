import { ESLint } from 'eslint';
import tseslint from 'typescript-eslint';
import { expect, test } from 'vitest';

// The project's own configuration, without the rules that need the slow type checker.
const eslint = new ESLint({
  overrideConfig: tseslint.configs.disableTypeChecked,
  ruleFilter: ({ ruleId }) => /^imports\/|^no-restricted-imports$/.test(ruleId),
});

/** What ESLint would say if `filePath` held `text`. */
async function complaints(filePath, text) {
  const [{ messages }] = await eslint.lintText(text, { filePath });
  return messages.map(({ message }) => message).join('\n');
}

const WAYS = {
  'an import': (file) => `import { a } from '${file}';`,
  'an import of types': (file) => `import type { A } from '${file}';`,
  'an import within a type': (file) => `export type A = typeof import('${file}');`,
  'an export': (file) => `export * from '${file}';`,
  'a dynamic import': (file) => `void import('${file}');`,
  'a worker': (file) => `new Worker(new URL('${file}', import.meta.url));`,
};

test.each(Object.entries(WAYS))('%s may only lead downwards', async (_, naming) => {
  expect(await complaints('web/pages/hash/new.ts', naming('../../ui/Button.tsx'))).toBe('');
  expect(await complaints('web/state/new.ts', naming('../pictures/picture.ts'))).toBe(
    'web/state must not import web/pictures, which is above it.',
  );
  expect(await complaints('web/pages/hash/new.ts', naming('../edit/EditPage.tsx'))).toBe(
    'web/pages/hash must not import web/pages/edit, which is beside it.',
  );
  expect(await complaints('web/ui/Button.tsx', naming('./CopyButton.tsx'))).toBe(
    'This import closes a circle: web/ui/CopyButton.tsx → web/ui/Button.tsx.',
  );
});

test.each([
  ['cli/context.ts', './main.ts'],
  ['wasm-build/choose-engine.ts', './core-runner.ts'],
])('a circle through %s is refused', async (file, target) => {
  expect(await complaints(file, `import '${target}';`)).toMatch(/closes a circle/);
});

test('the widgets know nothing of chips', async () => {
  expect(await complaints('web/ui/new.ts', "import '../../sim/errors.ts';")).toMatch(
    /web\/ui\/ must not import this folder/,
  );
});

test('a folder that is on no floor is refused', async () => {
  expect(await complaints('web/helpers/new.ts', '')).toMatch(/on no floor/);
});
