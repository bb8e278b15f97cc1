#!/usr/bin/env node
// Committed, because a rebuilt bundle would lose its run bit.
import { existsSync } from 'node:fs';

const bundle = new URL('../dist/cli/main.js', import.meta.url);
if (existsSync(bundle)) {
  await import(bundle.href);
} else {
  console.error('avrhash: The command is not built yet. Run "npm run build".');
  process.exitCode = 2;
}
