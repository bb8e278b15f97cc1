/** Finds the symbol that a user means, in a file that may be C++ or optimised at link time. */
import { closest } from 'fastest-levenshtein';
import { InputError } from '../errors.ts';
import type { ElfSymbol } from './elf.ts';
import { DATA_SPACE, MARKER_PREFIX } from './markers.ts';
import type { UserImage } from './user-image.ts';

const LONGEST_SHOWN = 80;
const MOST_NAMED = 6;

export function symbolTitle({ name, demangled }: ElfSymbol): string {
  return demangled ?? name;
}

/** Gives C++ symbols, labels and variables the names that their source has. */
export async function withCppNames(loaded: UserImage): Promise<UserImage> {
  const { elf, debug } = loaded;
  const mangled = elf?.symbols.filter(({ name }) => name.startsWith('_Z')) ?? [];
  if (!elf || mangled.length === 0) return loaded;
  const { demangle_any: demangle } = await import('gecko-profiler-demangle');
  const titles = new Map(mangled.map(({ name }) => [name, demangle(name)]));
  const renamed = <Item extends { name: string }>(item: Item): Item => ({
    ...item,
    name: titles.get(item.name) ?? item.name,
  });
  const symbols = elf.symbols.map((symbol) => ({ ...symbol, demangled: titles.get(symbol.name) }));
  return {
    ...loaded,
    elf: { ...elf, symbols },
    debug: { ...debug, labels: debug.labels.map(renamed), regions: debug.regions.map(renamed) },
  };
}

/**
 * The name without a C++ function's parameters, or the number that gcc gives a static variable.
 * A clone such as `f.constprop.0` keeps its suffix, since it takes other arguments than `f`.
 */
export function shortName(symbol: ElfSymbol): string {
  return symbolTitle(symbol).replace(/\([^()]*\)( const)?$|\.lto_priv\.\d+$|(?<=^\w+)\.\d+$/, '');
}

function hintAt(typed: string, names: string[]): string {
  if (names.length === 0)
    return 'There are none at all, so give an ELF file before it is stripped.';
  const member = names.find((name) => name.endsWith(`::${typed}`));
  const clone = names.find((name) => name.split(/[.(]/)[0] === typed);
  if (!member && clone)
    return `The compiler made ${clone} of it, which may take other arguments. The attribute noclone prevents that.`;
  return `The nearest is ${member ?? closest(typed, names)}. One that is inlined or unused may have been left out; if it is not static, -Wl,-u,SYMBOL keeps it.`;
}

/** Throws an InputError if no symbol has this name, or if several at different addresses do. */
export function findSymbol(symbols: readonly ElfSymbol[], typed: string): ElfSymbol {
  const shown = typed.slice(0, LONGEST_SHOWN);
  const exact = symbols.filter(({ name, demangled }) => name === typed || demangled === typed);
  const global = exact.find(({ isGlobal }) => isGlobal);
  if (global) return global;
  const found = exact.length > 0 ? exact : symbols.filter((each) => shortName(each) === typed);
  const places = new Set(found.map(({ value }) => value)).size;
  if (places === 1) return found[0];
  if (places > 1) {
    const titles = [...new Set(found.map(symbolTitle))];
    const way =
      titles.length > 1
        ? `Choose one of ${titles.slice(0, MOST_NAMED).join('; ')}.`
        : 'Make the one that you mean global, or rename it.';
    throw new InputError(`${places} symbols are called "${shown}". ${way}`);
  }
  const names = symbols.map(shortName).filter((name) => !name.startsWith(MARKER_PREFIX));
  throw new InputError(`There is no symbol "${shown}". ${hintAt(shown, names)}`);
}

/** Its address in its own memory, or its value if it is a plain number. */
export function addressOfSymbol({ value }: ElfSymbol): number {
  return value >= DATA_SPACE ? value & 0xffff : value;
}

/** Assembly need not say what a label is, so any even one in flash that is not data may be called. */
export function isCallable({ inFlash, value, type }: ElfSymbol): boolean {
  return inFlash && value % 2 === 0 && type !== 'object';
}
