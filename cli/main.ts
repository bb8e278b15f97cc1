/** Connects the program to this process. It is bundled as dist/cli/main.js, beside dist/site. */
import { fileURLToPath } from 'node:url';
import { processArguments } from './file-names.ts';
import { standardInput } from './inputs.ts';
import { runProgram } from './program.ts';

process.exitCode = await runProgram(processArguments(), {
  stdin: standardInput,
  stdout: process.stdout,
  stderr: process.stderr,
  siteFolder: fileURLToPath(new URL(/* @vite-ignore */ '../site', import.meta.url)),
});
