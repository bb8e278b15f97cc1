/** Finds cores by what people call them, however they spell it: `SHA-3`, `shake-128`, `sha3_256`. */

interface Searchable {
  id: string;
  algorithm: string;
  algorithmTitle: string;
  variantTitle: string;
}

/** Runs of letters and of digits, so that `SHA-3` and `sha3` are the same. */
function partsOf(name: string): string[] {
  return name.toLowerCase().match(/\p{L}+|\d+/gu) ?? [];
}

export const joined = (name: string): string => partsOf(name).join('');

/** `sha3` is whole parts of `sha3-256`, but only a piece of `sha384`. */
export function hasWhole(name: string, word: string): boolean {
  const parts = partsOf(name);
  return parts.some((_, start) =>
    parts.some((_, last) => parts.slice(start, last + 1).join('') === word),
  );
}

export function isOfAlgorithm({ algorithm, algorithmTitle }: Searchable, typed: string): boolean {
  return [algorithm, algorithmTitle].some((name) => joined(name) === joined(typed));
}

/**
 * The cores that have every word of the search, with those of an algorithm of just that name first.
 * A piece of a name counts only while no whole name fits, as when one is half typed.
 */
export function searchCores<Core extends Searchable>(
  cores: readonly Core[],
  search: string,
): Core[] {
  const words = search.split(/\s+/).map(joined).filter(Boolean);
  const having = (has: (name: string, word: string) => boolean): Core[] =>
    cores.filter(({ id, algorithmTitle, variantTitle }) =>
      words.every((word) => [id, algorithmTitle, variantTitle].some((name) => has(name, word))),
    );
  const whole = having(hasWhole);
  const found = whole.length > 0 ? whole : having((name, word) => joined(name).includes(word));
  const isNamed = (core: Core): boolean => isOfAlgorithm(core, search);
  return [...found.filter(isNamed), ...found.filter((core) => !isNamed(core))];
}
