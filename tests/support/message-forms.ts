/** Ways of giving a message, which the site and the command line must read alike. */
import { createHash } from 'node:crypto';

export function sha512Hex(message: string | Uint8Array) {
  return createHash('sha512').update(message).digest('hex');
}

/** Format, what is typed, and the bytes that it means. */
export const ACCEPTED_FORMS: ['text' | 'hex', string, string][] = [
  ['text', 'あ', 'e38182'],
  ['text', '\u00e9', 'c3a9'],
  ['text', 'e\u0301', '65cc81'],
  ['text', '😀', 'f09f9880'],
  ['text', 'A', '41'],
  ['text', 'A\n', '410a'],
  ['text', ' A ', '204120'],
  ['text', 'a+b&c#d%e=f\ng', '612b622663236425653d660a67'],
  ['text', '<b>x</b>', '3c623e783c2f623e'],
  ['text', '', ''],
  ['hex', '', ''],
  ['hex', '04EB', '04eb'],
  ['hex', '04 eb', '04eb'],
  ['hex', '04:EB', '04eb'],
  ['hex', '0x04EB', '04eb'],
  ['hex', '0x04, 0xEB', '04eb'],
  ['hex', '{0x4, 0xeb}', '04eb'],
  ['hex', '\\x04\\xeb', '04eb'],
  ['hex', '04\nEB\n', '04eb'],
  ['hex', '04E\nB', '04eb'],
  ['hex', '00000000: 6162 63                                  abc\n', '616263'],
  [
    'hex',
    '00000000  61 62 63                                          |abc|\n00000003\n',
    '616263',
  ],
];

/** Hex, and what its refusal must say. */
export const REFUSED_HEX = [
  ['4EB', 'odd length, 3 digits'],
  ['04GG', '"G" at position 3'],
  ['04\n0z', '"z" at line 2, position 2'],
  ['4 EB', 'odd length, 1 digit'],
  ['04\u200beb', 'U+200B at position 3'],
  ['0x', 'has no digits'],
  // From od, plain hexdump, xxd -e, xxd without its text, and hexdump -C leaving lines out.
  ['000000 61 62 63\n000003', 'offsets, such as 000000'],
  ['0000000 6261 0063\n0000003', 'offsets, such as 0000000'],
  ['00000000: 64636261    abcd', 'offsets, such as 00000000'],
  ['00000010: 6162 63', 'offsets, such as 00000010'],
  ['00000000  00 00  |..|\n*\n00000020', 'offsets, such as 00000000'],
];

export const ODD_FILES = {
  'with bom.txt': Buffer.from('\ufeffabc'),
  'crlf é.txt': Buffer.from('a\r\nb\r\n'),
  'nul <b>.bin': Buffer.from([0, 0xff, 0, 0xfe]),
  empty: Buffer.alloc(0),
};
