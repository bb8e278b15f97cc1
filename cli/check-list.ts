/** `hash --check`: hashes the files that a list names, and compares. */
import { existsSync } from 'node:fs';
import { attempt, InputError } from '../sim/errors.ts';
import type { UnmeasuredCore } from '../sim/image/manifest.ts';
import { checkDigestFits, lineWithName, parseChecksumList } from '../sim/input/checksum-list.ts';
import type { Checksum } from '../sim/input/checksum-list.ts';
import { decodeText } from '../sim/text/decode.ts';
import { checkLimit, LIMITS } from '../sim/input/limits.ts';
import { counted } from '../sim/text/numbers.ts';
import { EXIT, OutputError } from './context.ts';
import type { Context } from './context.ts';
import type { InputHasher } from './input-hasher.ts';
import { openInput, readWhole } from './inputs.ts';

export interface Check {
  context: Context;
  core: UnmeasuredCore;
  hash: InputHasher;
  /** Undefined where each digest's own length counts, as for SHAKE without `--length`. */
  outputBytes: number | undefined;
  json: boolean;
}

/** Mail and editors add spaces to a line's end, but a file's name may really have them. */
function fileMeant(name: string): string {
  return !existsSync(name) && existsSync(name.trimEnd()) ? name.trimEnd() : name;
}

/** Prints the verdict on one file, and says whether it passed. */
async function checkFile({ context, hash, json }: Check, expected: Checksum): Promise<boolean> {
  const { digest } = expected;
  const name = fileMeant(expected.name);
  let record;
  try {
    record = await hash(name, openInput(context.host, name), digest.length / 2);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    context.tell(`${name}: ${error.message}`);
  }
  const ok = record?.digest === digest;
  const verdict = ok ? 'OK' : record ? 'FAILED' : 'FAILED open or read';
  await context.print(
    json
      ? JSON.stringify({ name, ...record, ok })
      : lineWithName(name, (escaped) => `${escaped}: ${verdict}`),
  );
  return ok;
}

function usable({ core, outputBytes }: Check, checksum: Checksum | undefined): Checksum {
  if (!checksum) throw new InputError('This is not a digest and a name.');
  checkLimit(LIMITS.output, checksum.digest.length / 2);
  checkDigestFits(checksum, core, outputBytes ?? checksum.digest.length / 2);
  return checksum;
}

export async function checkList(check: Check, listName: string): Promise<void> {
  const { context } = check;
  const list = await readWhole(openInput(context.host, listName), LIMITS.list);
  const lines = parseChecksumList(decodeText(list));
  if (!lines.some(({ checksum }) => checksum)) {
    throw new InputError('No line is a digest and a name, as sha512sum writes them.');
  }

  const passed: boolean[] = [];
  try {
    for (const { lineNumber, checksum } of lines) {
      const { value, problem } = attempt(() => usable(check, checksum));
      if (value) passed.push(await checkFile(check, value));
      else context.fail(EXIT.badInput, `${listName}, line ${lineNumber}: ${problem}`);
    }
  } catch (error) {
    // A check that was cut short has not passed.
    if (error instanceof OutputError) context.fail(EXIT.failed);
    throw error;
  }
  const failures = passed.filter((ok) => !ok).length;
  if (failures > 0) {
    const total = counted(passed.length, 'file');
    context.fail(EXIT.failed, `${listName}: ${failures} of ${total} failed the check.`);
  }
}
