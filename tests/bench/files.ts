/** The command line's time and peak memory on files. */
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { loadavg, tmpdir } from 'node:os';
import path from 'node:path';
import { grouped } from '../../sim/text/numbers.ts';
import { seededBytes } from '../support/cores.ts';
import { sha512Hex } from '../support/message-forms.ts';

const ROOT = path.join(import.meta.dirname, '../..');
const MB = 1e6;
const TARGET_PEAK_MB = 200;
const BATCH = { files: 200, bytes: 3000 };
const HASH = [path.join(ROOT, 'bin/avrhash.js'), 'hash', '--core', 'sha512-walk'];
/** Loaded ahead of the command, to report its processor time and peak resident memory. */
const REPORT_USAGE =
  'data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))';

export function buildProduct() {
  if (!process.env.SKIP_BUILD) execFileSync('npm', ['run', 'build'], { cwd: ROOT });
}

/** Runs a fresh Node to its end. */
export function runNode(args: string[], input = '') {
  const node = [process.execPath, '--import', REPORT_USAGE];
  const startMs = performance.now();
  // A child's peak starts at its parent's size, so a small shell stands between.
  const { status, stdout, stderr } = spawnSync('sh', ['-c', '"$@"; exit', 'sh', ...node, ...args], {
    encoding: 'utf8',
    input,
  });
  const seconds = (performance.now() - startMs) / 1000;
  if (status !== 0) throw new Error(`Node ended with status ${status}: ${stderr}`);
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(stderr);
  const processorSeconds = (userCPUTime + systemCPUTime) / 1e6;
  return { stdout, seconds, processorSeconds, peakMb: (maxRSS * 1024) / MB };
}

function hashFile(file: string, megabytes: number) {
  const content = seededBytes(megabytes * MB);
  writeFileSync(file, content);
  const run = runNode([...HASH, file]);
  if (!run.stdout.startsWith(sha512Hex(content))) throw new Error(`Wrong digest: ${run.stdout}`);
  return run;
}

export async function benchFiles() {
  buildProduct();
  const folder = mkdtempSync(path.join(tmpdir(), 'avrhash-bench-'));
  try {
    console.log(`\navrhash hash --core sha512-walk FILE, load ${loadavg()[0].toFixed(1)}`);
    const [small, large] = [10, 100].map((megabytes) => {
      const run = hashFile(path.join(folder, 'input'), megabytes);
      console.log(`${megabytes} MB: ${grouped(run.seconds)} s, peak ${Math.round(run.peakMb)} MB`);
      return run;
    });
    console.log(
      `Ten times the file takes ${grouped(large.seconds / small.seconds)} times the time and ` +
        `${(large.peakMb / small.peakMb).toFixed(2)} times the memory (target: under ${TARGET_PEAK_MB} MB).`,
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Many short files, none of which would be worth translating for alone. */
export async function benchBatch() {
  buildProduct();
  const folder = mkdtempSync(path.join(tmpdir(), 'avrhash-bench-'));
  try {
    const files = Array.from({ length: BATCH.files }, (_, index) => path.join(folder, `${index}`));
    const list = files
      .map((file, index) => {
        const content = seededBytes(BATCH.bytes, index);
        writeFileSync(file, content);
        return `${sha512Hex(content)}  ${file}\n`;
      })
      .join('');
    const listFile = path.join(folder, 'list');
    writeFileSync(listFile, list);

    console.log(
      `\n${BATCH.files} files of ${grouped(BATCH.bytes)} bytes on sha512-walk, load ${loadavg()[0].toFixed(1)}`,
    );
    for (const [name, args] of Object.entries({ hash: files, '--check': ['--check', listFile] })) {
      const [wasm, ...others] = ['wasm', undefined, 'avr8js'].map((engine) => {
        const run = runNode([...HASH, ...(engine ? ['--engine', engine] : []), ...args]);
        if (args === files && run.stdout !== list) throw new Error(`Wrong digests on ${engine}.`);
        return { engine, ...run };
      });
      for (const { engine = 'default', seconds, processorSeconds, peakMb } of [wasm, ...others]) {
        const ratio = (processorSeconds / wasm.processorSeconds).toFixed(2);
        console.log(
          `${name}, ${engine}: ${seconds.toFixed(2)} s, ${ratio} times wasm's processor time, ` +
            `peak ${Math.round(peakMb)} MB`,
        );
      }
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}
