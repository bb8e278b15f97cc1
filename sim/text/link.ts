/** The site's links: `#/page?name=value`. All state is in the fragment, which no server sees. */

export type Params = Readonly<Partial<Record<string, string>>>;

export interface Link {
  page: string;
  params: Params;
  /** What was wrong with the link as it was opened. */
  damage?: string;
}

const LANDING_PAGE = 'hash';

/** Room for the debugger's largest message, percent-encoded. Browsers refuse much more. */
const LONGEST_VALUE = 600_000;

function decoded(text: string): string | undefined {
  try {
    return decodeURIComponent(text.replaceAll('+', ' '));
  } catch {
    return undefined;
  }
}

/** Undefined for a value that no link can carry: one too long, or with a lone surrogate. */
function encoded(value: string): string | undefined {
  if (value.length > LONGEST_VALUE || /\p{Surrogate}/u.test(value)) return undefined;
  const text = encodeURIComponent(value);
  return text.length > LONGEST_VALUE ? undefined : text;
}

/** A damaged value is kept as it stands, so that the user can mend it. */
export function parseLink(fragment: string): Link {
  const [, path = '', query = ''] = /^#?\/?([^?]*)\??(.*)$/s.exec(fragment) ?? [];
  const entries: [string, string][] = [];
  let damage: string | undefined;
  for (const pair of query.split('&').filter(Boolean)) {
    const [name, ...rest] = pair.split('=');
    const raw = rest.join('=');
    const value = decoded(raw);
    if (value === undefined)
      damage = `The link is damaged: its "${name}" has a broken % escape, so it is taken as written.`;
    entries.push([name, value ?? raw]);
  }
  return {
    page: path.replace(/\/$/, '').toLowerCase() || LANDING_PAGE,
    params: Object.fromEntries(entries),
    damage,
  };
}

interface Target {
  page: string;
  params: Readonly<Partial<Record<string, string | number>>>;
}

/** For the address bar and anchors, which a browser stores, so an HMAC key is left out. */
export function formatLink({ page, params }: Target): string {
  return formatCopiedLink({ page, params: { ...params, key: undefined } });
}

/** For a link that the user copies. A value that no link can carry is left out: see `fitsInLink`. */
export function formatCopiedLink({ page, params }: Target): string {
  const pairs = Object.entries(params).flatMap(([name, value]) => {
    const text = value === undefined ? undefined : encoded(String(value));
    return text === undefined ? [] : `${name}=${text}`;
  });
  return pairs.length === 0 ? `#/${page}` : `#/${page}?${pairs.join('&')}`;
}

/** Whether `formatLink` keeps every value. */
export function fitsInLink(params: Params): boolean {
  return Object.values(params).every(
    (value) => value === undefined || encoded(value) !== undefined,
  );
}
