/** The expression of an `#if`. It has C's precedence and truth values, which are not gas's. */
import { checkExpressionDepth, checkLineLength } from '../budget.ts';
import { quoted, SourceError } from '../diagnostics.ts';
import { integerOf, ranksOf, Tokens } from '../tokens.ts';
import { binaryConstant, unaryConstant } from '../values.ts';
import { isName } from './c-tokens.ts';
import type { Expansion } from './expansion.ts';

const RANKS = ranksOf('||', '&&', '|', '^', '&', '== !=', '< > <= >=', '<< >>', '+ -', '* / %');
const CHARACTER = /^'[ -[\]-~]'$/;

/** 64 bits. An unsigned value is never negative. */
interface Integer {
  value: bigint;
  unsigned: boolean;
}

function integer(value: bigint, unsigned: boolean): Integer {
  return { value: unsigned ? BigInt.asUintN(64, value) : BigInt.asIntN(64, value), unsigned };
}

function combine(operator: string, left: Integer, right: Integer): Integer {
  if (operator === '>>' && right.value >= 0n) return { ...left, value: left.value >> right.value };
  const unsigned = left.unsigned || (right.unsigned && operator !== '<<');
  const [a, b] = [left, right].map(({ value }) => integer(value, unsigned).value);
  const value = binaryConstant(operator, a, b);
  const isTruth = /^([<>]=?|[=!]=|&&|\|\|)$/.test(operator);
  return isTruth ? integer(BigInt(value !== 0n), false) : integer(value, unsigned);
}

/** A part that is not `live` is read but not worked out, as the right of `0 && 1/0`. */
function operand(tokens: Tokens, live: boolean, depth: number): Integer {
  checkExpressionDepth(depth);
  const token = tokens.take();
  if (token === '(') {
    const inner = choice(tokens, live, depth + 1);
    tokens.expect(')');
    return inner;
  }
  if ('+-~!'.includes(token)) {
    const { value, unsigned } = operand(tokens, live, depth + 1);
    return integer(unaryConstant(token, value), unsigned && token !== '!');
  }
  if (isName(token)) return integer(0n, false);
  if (CHARACTER.test(token)) return integer(BigInt(token.charCodeAt(1)), false);
  if (!/^\d/.test(token)) throw new SourceError(`${quoted(token)} cannot start a value.`, token);
  const value = integerOf(token.replace(/[ul]{1,3}$/i, ''));
  return integer(value, value < 0n || /u/i.test(token));
}

function chain(tokens: Tokens, above: number, live: boolean, depth: number): Integer {
  let left = operand(tokens, live, depth);
  for (let rank; (rank = RANKS.get(tokens.peek()) ?? 0) > above;) {
    const operator = tokens.take();
    const decided = operator === (left.value === 0n ? '&&' : '||');
    const right = chain(tokens, rank, live && !decided, depth + 1);
    if (live) left = combine(operator, left, right);
  }
  return left;
}

function choice(tokens: Tokens, live: boolean, depth: number): Integer {
  const test = chain(tokens, 0, live, depth);
  if (tokens.peek() !== '?') return test;
  tokens.take();
  const holds = test.value !== 0n;
  const yes = choice(tokens, live && holds, depth + 1);
  tokens.expect(':');
  const no = choice(tokens, live && !holds, depth + 1);
  return integer((holds ? yes : no).value, yes.unsigned || no.unsigned);
}

/** The name after `defined`, which is not expanded. */
function askedName(expansion: Expansion): string {
  const take = (): string | undefined => {
    let text: string | undefined;
    do text = expansion.take()?.text;
    while (text === '');
    return text;
  };
  const first = take();
  const name = first === '(' ? take() : first;
  if (name && isName(name) && (first !== '(' || take() === ')')) return name;
  throw new SourceError('"defined" takes one name.', 'defined');
}

export function conditionHolds(
  expansion: Expansion,
  isDefined: (name: string) => boolean,
): boolean {
  const words: string[] = [];
  for (let token; (token = expansion.takeExpanded());) {
    if (token.text === 'defined') words.push(isDefined(askedName(expansion)) ? '1' : '0');
    else if (token.text !== '') checkLineLength(words.push(token.text));
  }
  const tokens = new Tokens(words);
  const { value } = choice(tokens, true, 0);
  tokens.expectEnd();
  return value !== 0n;
}
