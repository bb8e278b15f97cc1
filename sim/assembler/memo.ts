const MOST_ENTRIES = 20_000;
const LONGEST_KEY = 200;

/** Macros repeat the same few thousand texts, and an editor assembles them again on every change. */
export function memoised<Result>(work: (text: string) => Result): (text: string) => Result {
  const results = new Map<string, Result>();
  return (text) => {
    if (text.length > LONGEST_KEY) return work(text);
    let result = results.get(text);
    if (result === undefined) {
      if (results.size === MOST_ENTRIES) results.clear();
      results.set(text, (result = work(text)));
    }
    return result;
  };
}
