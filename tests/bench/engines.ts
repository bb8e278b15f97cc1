/** avr8js, the WebAssembly engine and native simavr side by side, in Node and in Chromium. */
import { readFileSync } from 'node:fs';
import { cpus, loadavg } from 'node:os';
import path from 'node:path';
import { runInThisContext } from 'node:vm';
import { build } from 'vite';
import { grouped } from '../../sim/text/numbers.ts';
import { launchChromium } from '../support/browser.ts';
import { CORES, imageOf } from '../support/cores.ts';
import { missingPackages } from '../system/setup.ts';
import { Simavr } from '../system/simavr/simavr.ts';
import { median, PIECE } from './engines-measure.ts';

const TARGET = { ratio: 100, translationMs: 300 };
/** Assembly cores whose ids match the environment variable CORES, or all of them. */
const MEASURED = CORES.filter(({ id }) => !id.endsWith('-c') && id.match(process.env.CORES ?? ''));

/** A script that defines `engines`, built as the product is: a test runner's modules are slower. */
export async function bundle() {
  const entry = path.join(import.meta.dirname, 'engines-measure.ts');
  const [{ output }] = (await build({
    configFile: false,
    publicDir: false,
    logLevel: 'warn',
    build: { write: false, lib: { entry, name: 'engines', formats: ['iife'] } },
  })) as { output: { code: string }[] }[];
  return output[0].code;
}

function simavrRates() {
  const simavr = new Simavr();
  try {
    return MEASURED.map((core) => {
      const reports = simavr.hash(core, imageOf(core), [PIECE, PIECE, PIECE]);
      return median(reports.map(({ cycles, seconds }) => cycles / seconds / 1e6));
    });
  } finally {
    simavr.dispose();
  }
}

export function printRow(name: string, cells: (string | number)[], cellWidth = 14) {
  const texts = cells.map((cell) => (typeof cell === 'number' ? grouped(Math.round(cell)) : cell));
  console.log(name.padEnd(20) + texts.map((text) => text.padStart(cellWidth)).join(''));
}

async function printTable(host: string, native: number[], measure) {
  console.log(`\n${host}: million AVR cycles a second`);
  printRow('core', ['avr8js', 'simavr', 'wasm', 'wasm/avr8js', 'translate ms']);
  const rows = [];
  for (const [index, core] of MEASURED.entries()) {
    const hex = readFileSync(new URL(`../../public/firmware/${core.hex}`, import.meta.url), 'utf8');
    const { avr8js, wasm, translationMs } = await measure(core, hex);
    rows.push({ ratio: wasm / avr8js, translationMs });
    printRow(core.id, [avr8js, native[index] ?? '-', wasm, wasm / avr8js, translationMs]);
  }
  const ratios = rows.map(({ ratio }) => Math.round(ratio));
  const slowest = Math.round(Math.max(...rows.map(({ translationMs }) => translationMs)));
  console.log(
    `Ratio: lowest ${Math.min(...ratios)} (target ${TARGET.ratio}), median ${median(ratios)}. ` +
      `Longest translation: ${slowest} ms (target ${TARGET.translationMs}).`,
  );
}

export async function benchEngines() {
  const missing = missingPackages();
  const hasSimavr = !missing.includes('libsimavr-dev');
  console.log(`${cpus().length} x ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}`);
  if (!hasSimavr) console.log('simavr is left out: it needs libsimavr-dev and a C compiler.');
  const native = hasSimavr ? simavrRates() : [];
  const script = await bundle();

  await printTable(
    `Node ${process.versions.node}`,
    native,
    runInThisContext(`${script};engines.measure`),
  );

  if (missing.includes('chromium')) return console.log('\nChromium is left out: it was not found.');
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    await page.addScriptTag({ content: script });
    await printTable(`Chromium ${browser.version()}`, native, (...args) =>
      page.evaluate((given) => globalThis.engines.measure(...given), args),
    );
  } finally {
    await browser.close();
  }
}
