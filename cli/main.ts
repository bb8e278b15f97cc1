/** Connects the program to this process. It is bundled as dist/cli/main.js, beside dist/site. */
import { fileURLToPath } from 'node:url';
import { standardInput } from './inputs.ts';
import { runProgram } from './program.ts';

process.exitCode = await runProgram(process.argv.slice(2), {
  stdin: standardInput,
  stdout: process.stdout,
  stderr: process.stderr,
  siteFolder: fileURLToPath(new URL(/* @vite-ignore */ '../site', import.meta.url)),
});
