/** The site's fonts as CSS that needs no server, so that a saved picture looks the same anywhere. */

function covers(unicodeRange: string, codePoints: number[]): boolean {
  return unicodeRange.split(',').some((range) => {
    const [first, last = first] = range.trim().slice('U+'.length).split('-');
    return codePoints.some((point) => point >= parseInt(first, 16) && point <= parseInt(last, 16));
  });
}

async function dataUrl(address: URL): Promise<string> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the server answered ${response.status} for a font`);
  const bytes = new Uint8Array(await response.arrayBuffer());
  return `data:font/woff2;base64,${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''))}`;
}

async function embedded({ cssText, parentStyleSheet }: CSSFontFaceRule): Promise<string> {
  const [, address] = /url\("(?!data:)([^"]+)"\)/.exec(cssText) ?? [];
  if (!address) return cssText;
  const url = new URL(address, parentStyleSheet?.href ?? document.baseURI);
  return cssText.replace(address, await dataUrl(url));
}

/** Only the subsets that `text` needs. */
export async function embeddedFonts(text: string): Promise<string> {
  const codePoints = Array.from(new Set(text), (character) => character.codePointAt(0) ?? 0);
  const rules = [...document.styleSheets]
    // A browser extension may add a sheet from elsewhere, whose rules cannot be read.
    .filter(({ href }) => href === null || href.startsWith(location.origin))
    .flatMap((sheet) => [...sheet.cssRules])
    .filter((rule) => rule instanceof CSSFontFaceRule)
    .filter(({ style }) => covers(style.getPropertyValue('unicode-range'), codePoints));
  return (await Promise.all(rules.map(embedded))).join('\n');
}
