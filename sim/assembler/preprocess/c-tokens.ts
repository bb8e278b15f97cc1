/**
 * The C preprocessor's tokens, and how they become text again. The spaces must be those of GCC's
 * preprocessor, because to gas a space can part two macro arguments.
 */
import { QUOTED } from './c-lexer.ts';

export interface Token {
  /** Empty for a seam: the place where an expansion or an argument begins or ends. */
  text: string;
  /** The white space before it. */
  space: string;
  /** It names a macro, and was met inside that macro's own expansion. */
  neverExpands?: boolean;
  /** `##` follows it. */
  pastes?: boolean;
}

const NUMBER = String.raw`\.?\d(?:[eEpP][+-]|[\w.])*`;
const OPERATOR = String.raw`\.\.\.|<<=?|>>=?|->|\+\+|--|&&|\|\||##|[-+*/%&|^<>=!]=`;
const TOKEN = String.raw`${QUOTED}|${NUMBER}|[A-Za-z_]\w*|${OPERATOR}|\S`;
const SPACED_TOKEN = new RegExp(String.raw`(\s*)(${TOKEN})`, 'gsuy');
const FIRST_TOKEN = new RegExp(TOKEN, 'su');

export const CLOSING_SEAM: Token = { text: '', space: '' };

/** Keeps the space before a token that is replaced. */
export function seamFor({ space }: Token): Token {
  return { text: '', space };
}

export function tokensOf(text: string): Token[] {
  return Array.from(text.matchAll(SPACED_TOKEN), (match) => ({ text: match[2], space: match[1] }));
}

export function isName(text: string): boolean {
  return /^[A-Za-z_]/.test(text);
}

export function isOneToken(text: string): boolean {
  return FIRST_TOKEN.exec(text)?.[0] === text;
}

/** Whether two tokens side by side could be read as others. */
function wouldJoin(left: string, right: string): boolean {
  if (isName(left)) return /^(?:\w+$|["'])/.test(right);
  if (/^\.?\d/.test(left)) return /^[\w.+-]/.test(right);
  if (left === '\\') return isName(right);
  if (left === '.') return /^[\d.%]/.test(right);
  if (right.startsWith('=')) return /^(?:[-=!<>+*/%&|^]|<<|>>)$/.test(left);
  return /^(?:>>|<[<%:]|\+\+|-[->]|\/[/*]|%[:>]|&&|\|\||:[:>]|->\*|#[#%])$/.test(left + right[0]);
}

/** Each real token with the space that stands before it once the seams are gone. */
function* withoutSeams(tokens: readonly Token[]): Generator<Token & { atSeam: boolean }> {
  let space: string | undefined;
  let atSeam = false;
  for (const token of tokens) {
    if (token.text === '') {
      atSeam = true;
      if (token !== CLOSING_SEAM) space ??= token.space;
      else if (space === '') space = undefined;
    } else {
      yield { text: token.text, space: space ?? token.space, atSeam };
      [space, atSeam] = [undefined, false];
    }
  }
}

export function textOf(tokens: readonly Token[]): string {
  let [whole, last] = ['', ''];
  for (const { text, space, atSeam } of withoutSeams(tokens)) {
    whole += (space || (atSeam && last !== '' && wouldJoin(last, text) ? ' ' : '')) + text;
    last = text;
  }
  return whole;
}

/** What `#` makes of an argument. */
export function stringOf(tokens: readonly Token[]): string {
  let whole = '';
  for (const { text, space } of withoutSeams(tokens)) {
    if (space !== '' && whole !== '') whole += ' ';
    whole += /^["']/.test(text) ? text.replace(/["\\]/g, '\\$&') : text;
  }
  // A lone backslash at the end would escape the closing quote, so it is dropped.
  let backslashes = 0;
  while (whole.at(-1 - backslashes) === '\\') backslashes++;
  return `"${whole.slice(0, whole.length - (backslashes % 2))}"`;
}
