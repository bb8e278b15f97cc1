/**
 * The text of a user's file, by the Encoding Standard's "decode": UTF-8, unless a byte order mark
 * announces UTF-16, as in what Windows PowerShell's `>` writes. The mark is taken off.
 */
export { legacyHookDecode as decodeText } from '@exodus/bytes/encoding-browser.js';
