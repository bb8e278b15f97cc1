/**
 * The compiler puts string constants into sections with the flags "MS". Of these strings avr-ld keeps
 * the first of each text, and none that is the end of a longer one.
 */
import type { Section } from './section.ts';

interface Text {
  /** One character for each byte, the last first, and without the final zero. */
  reversed: string;
  section: Section;
  /** The longer text that it is the end of. */
  within?: Text;
  offset: number;
}

function stringsIn({ bytes }: Section): string[] {
  const characters = Array.from(bytes, (byte) => String.fromCharCode(byte));
  return characters.reverse().join('').split('\0').slice(1).reverse();
}

/** Takes the sections of one memory, in the order of their sources. */
export function mergeStrings(sections: Section[]): void {
  const texts = new Map<string, Text>();
  const contents = sections.map((section) =>
    stringsIn(section).map((reversed) => {
      const text = texts.get(reversed) ?? { reversed, section, offset: 0 };
      texts.set(reversed, text);
      return text;
    }),
  );

  let longer: Text | undefined;
  for (const text of [...texts.values()].sort((a, b) => (a.reversed < b.reversed ? 1 : -1))) {
    if (longer?.reversed.startsWith(text.reversed)) text.within = longer;
    else longer = text;
  }

  sections.forEach((section, index) => {
    const places = contents[index].flatMap((text) =>
      Array.from({ length: text.reversed.length + 1 }, (_, at) => ({
        kept: text.within ?? text,
        toEnd: text.reversed.length - at,
      })),
    );
    section.movedAddress = (offset) => {
      if (offset < 0 || offset >= places.length) return section.address + section.size;
      const { kept, toEnd } = places[offset];
      return kept.section.address + kept.offset + kept.reversed.length - toEnd;
    };
    section.size = 0;
  });
  for (const text of texts.values()) {
    if (text.within) continue;
    const { section, reversed } = text;
    text.offset = section.grow(reversed.length + 1);
    const bytes = Array.from(reversed, (character) => character.charCodeAt(0)).reverse();
    section.bytes.set([...bytes, 0], text.offset);
  }
}
