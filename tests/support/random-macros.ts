/** Seeded random uses of the C preprocessor. Each line of its output starts with `@`. */
import fc from 'fast-check';

const OBJECTS = ['A', 'B', 'C'];
/** The last parameter of H and V takes the rest. */
const FUNCTIONS = { E: [], F: ['x'], G: ['x', 'y'], H: ['x', 'rest'], V: ['__VA_ARGS__'] };
const HEADS = { E: '', F: 'x', G: 'x, y', H: 'x, rest...', V: '...' };
const PLAIN = [...'r 1 16 0x1e .L a_ + - < = & . : $ \\ "s\\n" \'c\''.split(' '), ...OBJECTS];

export function randomMacros(seed: number) {
  const numbers = fc.sample(fc.noBias(fc.nat(9999)), { seed, numRuns: 1500 });
  let next = 0;
  const below = (count: number) => numbers[next++ % numbers.length] % count;
  const pick = <Item>(items: Item[]) => items[below(items.length)];
  const space = () => pick(['', ' ', ' ', '  ']);

  function call(parameters: string[], depth: number) {
    const name = pick(Object.keys(FUNCTIONS));
    const count = { H: 1 + below(3), V: below(3) }[name] ?? FUNCTIONS[name].length;
    const list = Array.from({ length: count }, () => text(parameters, depth + 1, below(3)));
    return ` ${name}${space()}(${list.join(',')})`;
  }

  function piece(parameters: string[], depth: number) {
    const kind = below(10);
    if (kind < 3 && depth < 2) return call(parameters, depth);
    const word = () => pick([...parameters, ...parameters, ...OBJECTS, 'r', '1', '+']);
    if (kind < 6 || parameters.length === 0) return below(20) === 0 ? ' V ' : pick(PLAIN);
    if (kind === 6) return ` #${space()}${pick(parameters)} `;
    if (kind === 7) return ` ${word()}${space()}##${space()}${word()}${pick(['', `##${word()}`])} `;
    return `${pick(['-', ' ', '.'])}${pick(parameters)}${pick(['-', ' ', '+'])}`;
  }

  function text(parameters: string[], depth: number, pieces: number) {
    return Array.from({ length: pieces }, () => space() + piece(parameters, depth)).join('');
  }

  const definitions = [
    ...OBJECTS.map((name) => `#undef ${name}\n#define ${name} ${text([], 1, below(3))}`),
    ...Object.entries(FUNCTIONS).map(([name, parameters]) => {
      const tail = name === 'H' && below(2) ? ' V(0 , ## rest)' : '';
      return `#undef ${name}\n#define ${name}(${HEADS[name]}) ${text(parameters, 1, below(4))}${tail}`;
    }),
  ];
  const uses = Array.from({ length: 6 }, () => `@ ${text([], 0, 3)}`);
  // A final backslash would continue its line.
  return `${[...definitions, ...uses].join('\n')}\n`.replace(/\\ *$/gm, '');
}
