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
/** Loaded ahead of the command, to report its peak resident memory in KiB. */
const REPORT_PEAK =
  'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

export function buildProduct() {
  if (!process.env.SKIP_BUILD) execFileSync('npm', ['run', 'build'], { cwd: ROOT });
}

function hashFile(file: string, megabytes: number) {
  const content = seededBytes(megabytes * MB);
  writeFileSync(file, content);
  const command = [path.join(ROOT, 'bin/avrhash.js'), 'hash', '--core', 'sha512-walk', file];
  const node = [process.execPath, '--import', REPORT_PEAK];
  const startMs = performance.now();
  // A child's peak starts at its parent's size, so a small shell stands between.
  const { stdout, stderr } = spawnSync('sh', ['-c', '"$@"; exit', 'sh', ...node, ...command], {
    encoding: 'utf8',
  });
  const seconds = (performance.now() - startMs) / 1000;
  if (!stdout.startsWith(sha512Hex(content))) throw new Error(`Wrong digest: ${stdout}${stderr}`);
  return { seconds, peakMb: (Number(stderr) * 1024) / MB };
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
