/** Choosing the section. */
import { quoted, SourceError } from '../diagnostics.ts';
import { hasPlace } from '../layout.ts';
import { operandsOf } from '../statements.ts';
import type { Directive, Unit } from '../unit.ts';

function enter(unit: Unit, name: string): void {
  unit.previousSection = unit.section;
  unit.section = unit.sectionNamed(name);
}

function shorthand(name: string): Directive {
  return (unit, text) => {
    if (text !== '' && text !== '0') throw new SourceError('Subsections are not supported.', text);
    enter(unit, name);
  };
}

/** The name alone decides where a section goes. */
const section: Directive = (unit, text) => {
  const [written, flags, type] = operandsOf(text, 1, 4);
  const name = written.replace(/^"(.*)"$/, '$1');
  if (!hasPlace(name)) {
    const message = `The section ${quoted(name)} is not supported. Use .text, .progmem, .data, .bss or .noinit.`;
    throw new SourceError(message, name);
  }
  enter(unit, name);
  if (!/^(?:"[awx]*")?$/.test(flags))
    throw new SourceError(`Section flags other than "a", "w" and "x" are not supported.`, flags);
  if (!/^(?:[@%](?:progbits|nobits))?$/.test(type))
    throw new SourceError(`The section type ${quoted(type)} is not supported.`, type);
};

export const SECTIONS: Record<string, Directive> = {
  '.text': shorthand('.text'),
  '.data': shorthand('.data'),
  '.section': section,
  '.pushsection': (unit, text) => {
    unit.sectionStack.push([unit.section, unit.previousSection]);
    section(unit, text);
  },
  '.popsection': (unit, text) => {
    operandsOf(text, 0);
    const saved = unit.sectionStack.pop();
    if (!saved) throw new SourceError('This .popsection has no .pushsection.');
    [unit.section, unit.previousSection] = saved;
  },
  '.previous': (unit, text) => {
    operandsOf(text, 0);
    if (!unit.previousSection) throw new SourceError('No other section comes before this.');
    enter(unit, unit.previousSection.name);
  },
};
