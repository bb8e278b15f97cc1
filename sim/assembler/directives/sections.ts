/** Choosing the section. */
import { quoted, SourceError } from '../diagnostics.ts';
import { hasPlace, isInOtherMemory } from '../layout.ts';
import { isDiscarded, Section, STRUCT } from '../section.ts';
import { operandsOf } from '../statements.ts';
import type { Directive, Unit } from '../unit.ts';
import { inRange } from '../values.ts';

function enter(unit: Unit, section: Section): void {
  unit.previousSection = unit.section;
  unit.section = section;
}

function shorthand(name: string): Directive {
  return (unit, text) => {
    if (text !== '' && text !== '0') throw new SourceError('Subsections are not supported.', text);
    enter(unit, unit.sectionNamed(name));
  };
}

/** The name alone decides where a section goes. */
const section: Directive = (unit, text) => {
  const [written, flags, type, entryBytes] = operandsOf(text, 1, 6);
  const name = written.replace(/^"(.*)"$/, '$1');
  if (!hasPlace(name) && !isDiscarded(name)) {
    const message = `The section ${quoted(name)} is not supported. Use .text, .progmem, .data, .bss, .noinit or .eeprom.`;
    throw new SourceError(message, name);
  }
  const isNew = !unit.sections.has(name);
  enter(unit, unit.sectionNamed(name));
  if (isNew && flags.includes('x')) unit.section.isCode = true;
  if (flags.includes('G')) unit.notes.add('groups');
  if (isDiscarded(name)) return;
  if (flags === '"aMS"' && entryBytes === '1' && !isInOtherMemory(name))
    unit.section.holdsStrings ||= isNew;
  else if (!/^(?:"[awx]*")?$/.test(flags))
    throw new SourceError(`The section flags ${flags} are not supported.`, flags);
  if (!/^(?:[@%](?:progbits|nobits))?$/.test(type))
    throw new SourceError(`The section type ${quoted(type)} is not supported.`, type);
};

/** Labels after this are plain numbers, which count on from the operand. */
const struct: Directive = (unit, text) => {
  const start = inRange(unit.constant(text || '0'), 0, 0xffff, 'The first offset', text);
  enter(unit, new Section(STRUCT));
  unit.grow(start);
};

export const SECTIONS: Record<string, Directive> = {
  '.text': shorthand('.text'),
  '.data': shorthand('.data'),
  '.section': section,
  '.struct': struct,
  '.offset': struct,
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
    enter(unit, unit.previousSection);
  },
};
