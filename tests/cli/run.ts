/** Runs the command line in this process, on the committed images, so it needs no build. */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { Writable } from 'node:stream';
import { onTestFinished } from 'vitest';
import type { Host } from '../../cli/context.ts';
import { runProgram } from '../../cli/program.ts';

export const PUBLIC = path.join(import.meta.dirname, '../../public');

export function recorder() {
  const stream = Object.assign(
    new Writable({
      write(chunk, _, done) {
        stream.text += String(chunk);
        done();
      },
    }),
    { text: '' },
  );
  return stream;
}

export function failingStream(code: string) {
  return new Writable({ write: (_, __, done) => done(Object.assign(new Error(code), { code })) });
}

export async function avrhash(args: string[], host: Partial<Host> = {}) {
  const [stdout, stderr] = [recorder(), recorder()];
  const stdin = () => ({ chunks: [] });
  const status = await runProgram(args, { stdin, stdout, stderr, siteFolder: PUBLIC, ...host });
  return { status, stdout: stdout.text, stderr: stderr.text };
}

export function sha512(args: string[], host?: Partial<Host>) {
  return avrhash(['hash', '--core', 'sha512-walk', ...args], host);
}

export function piped(...chunks: (string | Uint8Array)[]): Partial<Host> {
  return { stdin: () => ({ chunks: chunks.map((chunk) => Buffer.from(chunk)) }) };
}

export function jsonLines(text: string) {
  return text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
}

/** A folder of files that lasts for this test. The result gives the path of a name in it. */
export function scratch(files: Record<string, string | Uint8Array> = {}) {
  const folder = mkdtempSync(path.join(tmpdir(), 'avrhash-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const at = (name = '') => path.join(folder, name);
  for (const [name, content] of Object.entries(files)) writeFileSync(at(name), content);
  return at;
}
