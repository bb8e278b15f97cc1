/** `.if` and its kin: the only directives that are read in a branch that is left out. */
import { SourceError } from '../diagnostics.ts';
import { checkedName, operandsOf } from '../statements.ts';
import { textsOf } from '../strings.ts';
import type { Directive, Unit } from '../unit.ts';

type Test = (unit: Unit, text: string) => boolean;

const isNonZero: Test = (unit, text) => unit.constant(text) !== 0n;
const isNegative: Test = (unit, text) => unit.constant(text) < 0n;
const isPositive: Test = (unit, text) => unit.constant(text) > 0n;
const isBlank: Test = (_, text) => text === '';
const isDefined: Test = (unit, text) => unit.symbols.isDefined(checkedName(text));

const areSameText: Test = (_, text) => {
  const comma = text.indexOf(',');
  if (comma < 0) throw new SourceError('This compares two texts, with a comma between them.');
  return text.slice(0, comma) === text.slice(comma + 1);
};

const areSameString: Test = (_, text) => {
  const texts = textsOf(text);
  if (texts.length !== 2) throw new SourceError('This compares two strings in quotes.');
  return texts[0] === texts[1];
};

function opening(test: Test, wanted: boolean): Directive {
  return (unit, text) => unit.branches.begin(unit.reader.site, () => test(unit, text) === wanted);
}

export const CONDITIONALS: Record<string, Directive> = {
  '.if': opening(isNonZero, true),
  '.ifne': opening(isNonZero, true),
  '.ifeq': opening(isNonZero, false),
  '.iflt': opening(isNegative, true),
  '.ifge': opening(isNegative, false),
  '.ifgt': opening(isPositive, true),
  '.ifle': opening(isPositive, false),
  '.ifb': opening(isBlank, true),
  '.ifnb': opening(isBlank, false),
  '.ifdef': opening(isDefined, true),
  '.ifndef': opening(isDefined, false),
  '.ifnotdef': opening(isDefined, false),
  '.ifc': opening(areSameText, true),
  '.ifnc': opening(areSameText, false),
  '.ifeqs': opening(areSameString, true),
  '.ifnes': opening(areSameString, false),
  '.elseif': (unit, text) => unit.branches.otherwise('.elseif', () => isNonZero(unit, text)),
  '.else': (unit, text) => {
    unit.branches.otherwise('.else');
    operandsOf(text, 0);
  },
  '.endif': (unit, text) => {
    unit.branches.end();
    operandsOf(text, 0);
  },
};
