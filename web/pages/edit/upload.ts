/** Drafts and source files, as they are downloaded and uploaded. */
import * as v from 'valibot';
import { InputError } from '../../../sim/errors.ts';
import { checkLimit, LIMITS } from '../../../sim/input/limits.ts';
import { fileName } from '../../../sim/text/paths.ts';
import { DRAFT_FORMAT } from '../../state/drafts/draft.ts';
import type { Draft } from '../../state/drafts/draft.ts';

const DRAFT_LIMIT = { bytes: 8 * 1024 ** 2, rule: 'A draft file is limited to 8 MiB' };

export type Upload = { draft: Draft } | { name: string; text: string };

/** The same as what the browser stores. */
export function draftFileText(draft: Draft): string {
  return `${JSON.stringify({ formatVersion: DRAFT_FORMAT.formatVersion, value: draft }, null, 1)}\n`;
}

function withLineFeeds(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

function parseDraft(name: string, text: string): Draft {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw new InputError(`${name} is not a draft: it is not whole JSON.`);
  }
  const { formatVersion, schema } = DRAFT_FORMAT;
  if (v.is(v.object({ formatVersion: v.pipe(v.number(), v.gtValue(formatVersion)) }), json))
    throw new InputError(
      `${name} has format version ${json.formatVersion}, and this site reads version ${formatVersion}.`,
    );
  const parsed = v.safeParse(
    v.object({ formatVersion: v.literal(formatVersion), value: schema }),
    json,
  );
  if (!parsed.success) {
    const field = v.getDotPath(parsed.issues[0]) ?? 'formatVersion';
    throw new InputError(`${name} is not a draft: "${field}" is missing or wrong.`);
  }
  const { core, files } = parsed.output.value;
  return {
    core,
    files: files.map(({ path, base, text }) => ({
      path,
      base: withLineFeeds(base),
      text: text && withLineFeeds(text),
    })),
  };
}

export async function readUpload(file: File): Promise<Upload> {
  const isDraft = /\.json$/i.test(file.name);
  checkLimit(isDraft ? DRAFT_LIMIT : LIMITS.source, file.size);
  const bytes = new Uint8Array(await file.arrayBuffer());
  let text: string | undefined;
  try {
    // The decoder takes off a byte order mark.
    text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    text = undefined;
  }
  if (text === undefined || text.includes('\0'))
    throw new InputError(`${file.name} is not UTF-8 text.`);
  return isDraft
    ? { draft: parseDraft(file.name, text) }
    : { name: file.name, text: withLineFeeds(text) };
}

/** The file that an uploaded source replaces: the one of its name, or the open one among several. */
export function pathForUpload(
  { files }: Draft,
  name: string,
  openPath: string,
): string | undefined {
  const paths = files.map(({ path }) => path).filter((path) => fileName(path) === name);
  return paths.includes(openPath) ? openPath : paths.length === 1 ? paths[0] : undefined;
}
