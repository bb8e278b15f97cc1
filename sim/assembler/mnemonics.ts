/** Every way to spell an instruction, derived from the instruction table. */
import type { Form, Operand } from '../isa/form.ts';
import { FLAG_ALIASES, FORMS, SAME_REGISTER_ALIASES } from '../isa/table.ts';

/** A form, with its pattern taken apart for encoding. */
export interface Encoding {
  form: Form;
  opcode: number;
  /** The bit positions of each letter of the pattern, the lowest first. */
  fields: Record<string, number[]>;
}

export interface Spelling {
  /** More than one where the operands choose, as for `ld`. */
  encodings: Encoding[];
  /** For an alias: how many operands it takes, and those of the real instruction. */
  alias?: { count: number; operands: (written: string[]) => string[] };
  /** `cbr` is `andi` with the mask inverted. */
  invertsMask?: boolean;
}

function encodingOf(form: Form): Encoding {
  const fields: Encoding['fields'] = { d: [], r: [], k: [], b: [] };
  Array.from(form.pattern)
    .reverse()
    .forEach((letter, bit) => {
      if (letter in fields) fields[letter].push(bit);
    });
  return { form, fields, opcode: parseInt(form.pattern.replace(/[a-z]/g, '0'), 2) };
}

function buildSpellings(): Map<string, Spelling> {
  const spellings = new Map<string, Spelling>();
  const encodingsOf = (mnemonic: string): Encoding[] => spellings.get(mnemonic)?.encodings ?? [];
  const add = (name: string, real: string, details: Omit<Spelling, 'encodings'> = {}): void => {
    spellings.set(name, { encodings: encodingsOf(real), ...details });
  };

  for (const form of FORMS)
    spellings.set(form.mnemonic, { encodings: [...encodingsOf(form.mnemonic), encodingOf(form)] });
  for (const [real, alias] of Object.entries(SAME_REGISTER_ALIASES))
    if (alias) add(alias.mnemonic, real, { alias: { count: 1, operands: ([d]) => [d, d] } });
  for (const [real, names = []] of Object.entries(FLAG_ALIASES)) {
    const count = encodingsOf(real)[0].form.operands.length - 1;
    names.forEach((name, flag) => {
      add(name, real, { alias: { count, operands: (written) => [String(flag), ...written] } });
    });
  }
  // These have no encoding of their own to be recognised by, so the table does not list them.
  add('brlo', 'brcs', spellings.get('brcs'));
  add('brsh', 'brcc', spellings.get('brcc'));
  add('sbr', 'ori');
  add('cbr', 'andi', { invertsMask: true });
  add('ser', 'ldi', { alias: { count: 1, operands: ([d]) => [d, '255'] } });
  return spellings;
}

/** By mnemonic in lower case. */
export const SPELLINGS: ReadonlyMap<string, Spelling> = buildSpellings();

export function fieldOf(operand: Operand): string {
  if (operand.kind === 'register') return operand.field;
  return operand.kind === 'bit' || operand.kind === 'flag' ? 'b' : 'k';
}

/** Spreads a value over the bits of its field. */
export function spread(value: number, positions: number[]): number {
  let bits = 0;
  for (let index = 0; index < positions.length; index++)
    bits |= ((value >> index) & 1) << positions[index];
  return bits;
}
