/** avr-libc's headers. They are large and few sources want them, so they are loaded on demand. */
import type { ReadSource } from './files.ts';

class NotLoaded extends Error {}

let headers: ReadonlyMap<string, string[]> | undefined;

const readHeader: ReadSource = (name) => {
  if (!headers) throw new NotLoaded();
  return headers.get(name)?.join('\n');
};

/** Does work that assembles. If a source asks for a header, they are loaded and it starts again. */
export async function withSystemHeaders<Result>(
  work: (readHeader: ReadSource) => Result,
): Promise<Result> {
  try {
    return work(readHeader);
  } catch (error) {
    if (!(error instanceof NotLoaded)) throw error;
    headers = new Map(Object.entries((await import('./generated/avr-libc.json')).default.headers));
    return work(readHeader);
  }
}
