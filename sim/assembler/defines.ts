/** The C preprocessor's object-like macros. */
import type { Device, Feature } from '../device/devices.ts';
import { checkLineLength, checkNesting } from './budget.ts';
import type { Budget } from './budget.ts';
import { C_WORD } from './c-lexer.ts';
import { quoted, SourceError } from './diagnostics.ts';

const EVERY_CHIP = `__ASSEMBLER__ AVR __AVR __AVR__ __AVR_HAVE_16BIT_SP__ __AVR_HAVE_SPH__
  __AVR_HAVE_LPMX__ __AVR_HAVE_MOVW__ __ELF__`;

const WITH_FEATURE: Record<Feature, string> = {
  mul: '__AVR_ENHANCED__ __AVR_HAVE_MUL__',
  jmp: '__AVR_MEGA__ __AVR_HAVE_JMP_CALL__',
  elpm: '__AVR_HAVE_ELPM__ __AVR_HAVE_ELPMX__ __AVR_HAVE_RAMPZ__',
  eijmp: '__AVR_HAVE_EIJMP_EICALL__',
};

/** What avr-gcc says about the chip. */
export function predefinedFor(device: Device): Record<string, string> {
  const flags = [
    EVERY_CHIP,
    `__AVR_${device.name}__ __AVR_${device.returnAddressBytes}_BYTE_PC__`,
    ...device.features.map((feature) => WITH_FEATURE[feature]),
  ].flatMap((names) => names.split(/\s+/));
  return {
    ...Object.fromEntries(flags.map((name) => [name, '1'])),
    __AVR_ARCH__: String(device.architecture),
    __AVR_DEVICE_NAME__: device.id,
    __AVR_SFR_OFFSET__: '0x20',
    __GNUC__: '5',
  };
}

export function leadingName(text: string): string {
  const name = /^[A-Za-z_]\w*/.exec(text)?.[0];
  if (name === undefined) throw new SourceError('A name must follow this directive.', text);
  return name;
}

export class Defines {
  private readonly bodies: Map<string, string>;
  private readonly expanding = new Set<string>();
  private readonly budget: Budget;

  constructor(given: Readonly<Record<string, string>>, budget: Budget) {
    this.bodies = new Map(Object.entries(given));
    this.budget = budget;
  }

  has(name: string): boolean {
    return this.bodies.has(name);
  }

  /** Takes what follows `#define`. */
  define(text: string): void {
    const name = leadingName(text);
    if (text[name.length] === '(') {
      const message = `A #define with parameters is not supported. Make ${quoted(name)} a .macro.`;
      throw new SourceError(message, name);
    }
    const body = text.slice(name.length).trim();
    const spaced = (words: string): string => words.replace(/\s+/g, ' ');
    if (spaced(this.bodies.get(name) ?? body) !== spaced(body))
      throw new SourceError(`${quoted(name)} already has another #define.`, name);
    this.bodies.set(name, body);
  }

  remove(name: string): void {
    this.bodies.delete(name);
  }

  expand(text: string): string {
    let length = text.length;
    return text.replace(C_WORD, (word) => {
      const body = this.bodies.get(word);
      if (body === undefined || this.expanding.has(word)) return word;
      this.expanding.add(word);
      checkNesting(this.expanding.size, 'Defines');
      this.budget.spendLines(1);
      const expanded = this.expand(body);
      this.expanding.delete(word);
      this.budget.spendCharacters(body.length + expanded.length);
      checkLineLength((length += expanded.length - word.length));
      return expanded;
    });
  }
}
