/** Packs a copy of the checkout, so that dist/ stays as it is, and uses the package elsewhere. */
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../support/browser.ts';
import { coreById, CORES, hashOnChip, seededBytes } from '../support/cores.ts';
import { ODD_FILES, sha512Hex } from '../support/message-forms.ts';
import { referenceHex } from '../support/references.ts';
import { expectDigest } from './hash-page.ts';

const ROOT = path.join(import.meta.dirname, '../..');
const NOT_COPIED = ['.git', 'dist', 'node_modules'].map((name) => path.join(ROOT, name));
const HASH = 'avrhash hash --core sha512-walk';

const folder = mkdtempSync(path.join(tmpdir(), 'avrhash-package-'));
const [checkout, project] = ['checkout', 'my project'].map((name) => path.join(folder, name));
const env = {
  ...process.env,
  PATH: [path.join(project, 'node_modules/.bin'), process.env.PATH].join(path.delimiter),
  npm_config_cache: path.join(folder, 'npm-cache'),
  npm_config_offline: 'true',
};

function npm(cwd: string, ...args: string[]) {
  return execFileSync('npm', args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });
}

function shell(command: string) {
  const options = { cwd: project, env, encoding: 'utf8' } as const;
  const { status, stdout, stderr } = spawnSync('bash', ['-o', 'pipefail', '-c', command], options);
  return { status, stdout, stderr };
}

beforeAll(() => {
  cpSync(ROOT, checkout, { recursive: true, filter: (source) => !NOT_COPIED.includes(source) });
  symlinkSync(path.join(ROOT, 'node_modules'), path.join(checkout, 'node_modules'));
  const [{ filename }] = JSON.parse(npm(checkout, 'pack', '--json'));
  mkdirSync(project);
  writeFileSync(path.join(project, 'package.json'), '{}');
  npm(project, 'install', '--no-audit', path.join(checkout, filename));
});
afterAll(() => rmSync(folder, { recursive: true }));

test('npx avrhash works in a prepared checkout, without building again', () => {
  const builtAt = () => statSync(path.join(checkout, 'dist/cli/main.js')).mtimeMs;
  const before = builtAt();
  const listed = JSON.parse(npm(checkout, 'exec', '--', 'avrhash', 'list', '--json'));
  expect(listed).toHaveLength(CORES.length);
  expect(builtAt()).toBe(before);
});

test('list and hash work installed', () => {
  expect(JSON.parse(shell('avrhash list --json').stdout)).toMatchObject(
    CORES.map(({ id }) => ({ id })),
  );
  const abc = { status: 0, stdout: `${sha512Hex('abc')}  -\n`, stderr: '' };
  expect(shell(`${HASH} --text abc`)).toEqual(abc);
  expect(shell(`printf abc | ${HASH}`)).toEqual(abc);
  expect(shell(`${HASH} <(printf abc)`).stdout).toContain(sha512Hex('abc'));
  expect(shell(`${HASH} < .`)).toMatchObject({ status: 2, stdout: '' });
});

test('hash writes and checks the same lists as sha512sum', () => {
  const files = {
    ...ODD_FILES,
    'back\\slash': 'a',
    'line\nbreak': 'b',
    long: seededBytes(300_000),
  };
  mkdirSync(path.join(project, 'files'));
  for (const [name, data] of Object.entries(files))
    writeFileSync(path.join(project, 'files', name), data);
  expect(shell(`${HASH} files/* - < files/long`)).toEqual(
    shell('sha512sum files/* - < files/long'),
  );
  for (const form of ['--text', '--binary', '--tag']) {
    const { status, stdout } = shell(`sha512sum ${form} files/* | ${HASH} --check`);
    expect([status, stdout.match(/: OK$/gm).length]).toEqual([0, Object.keys(files).length]);
  }
});

test('a pipe that closes early ends it quietly', () => {
  const run = shell('avrhash hash --core shake128-fast --text a --length 1000000 | head -c 8');
  expect(run).toEqual({ status: 0, stdout: '85c8de88', stderr: '' });
});

const API_USER = `
import { check, drbg, hash, listCores } from 'avr-hash-lab';
const cores = await listCores();
const short: string = (await hash(cores[0].id, 'abc')).digest;
const long = await hash('SHAKE128-fast', new Uint8Array(5000), { engine: 'wasm', length: 3 });
const refusal = await hash('sha512-wlak', '').catch((error: Error) => error.message);
const { ok } = await check('sha1-asm', { maxRam: 1 });
const seed = { entropy: new Uint8Array(32), nonce: new Uint8Array(16) };
const { outputs } = await drbg('sha256-asm', { ...seed, steps: [{ kind: 'generate', bytes: 3 }] });
if (ok || outputs[0].length !== 6) throw new Error('check or drbg went wrong');
// @ts-expect-error The types are not \`any\`.
long.cycles satisfies string;
console.log(JSON.stringify({ count: cores.length, short, long, refusal }));
`;

function expectTypedApi(cwd: string) {
  writeFileSync(path.join(cwd, 'user.mts'), API_USER);
  const tsc = path.join(ROOT, 'node_modules/.bin/tsc');
  execFileSync(
    tsc,
    ['--strict', '--module', 'nodenext', '--target', 'es2022', '--skipLibCheck', 'user.mts'],
    { cwd },
  );
  const core = coreById('shake128-fast');
  const message = new Uint8Array(5000);
  expect(JSON.parse(execFileSync('node', ['user.mjs'], { cwd, encoding: 'utf8' }))).toEqual({
    count: CORES.length,
    short: sha512Hex('abc'),
    long: {
      core: core.id,
      engine: 'wasm',
      bytes: 5000,
      digest: referenceHex(core, message, 3),
      cycles: hashOnChip(core, message).cycles,
    },
    refusal: 'There is no core "sha512-wlak". The nearest is sha512-walk.',
  });
}

async function expectWorkingSite(cwd: string) {
  const command = path.join(cwd, 'node_modules/.bin/avrhash');
  const server = spawn(command, ['serve', '--port', '0'], { cwd });
  onTestFinished(() => void server.kill());
  const [address] = await once(server.stdout, 'data');
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(String(address).trim());
  await expectDigest(page, sha512Hex('abc'));
}

test('the typed API can be imported', () => expectTypedApi(project));

test('serve gives a working site', () => expectWorkingSite(project));

test('all of that works installed from a git URL, which builds as it installs', async () => {
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.org', ...args], {
      cwd: checkout,
    });
  git('init', '--quiet');
  git('add', '.');
  git('commit', '--quiet', '--message', 'A copy');
  const user = path.join(folder, 'from git');
  mkdirSync(user);
  writeFileSync(path.join(user, 'package.json'), '{}');
  // The build tools come from the cache that `npm ci` has filled.
  const options = { cwd: user, encoding: 'utf8', stdio: 'pipe' } as const;
  execFileSync(
    'npm',
    ['install', '--prefer-offline', '--no-audit', `git+file://${checkout}`],
    options,
  );
  const printed = execFileSync(
    'node_modules/.bin/avrhash',
    ['hash', '--core', 'sha512-walk', '--text', 'abc'],
    options,
  );
  expect(printed).toBe(`${sha512Hex('abc')}  -\n`);
  expectTypedApi(user);
  await expectWorkingSite(user);
});
