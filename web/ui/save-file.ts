/** Long enough for the browser to have started the download. */
const KEEP_MS = 10_000;

/** Hands content made in the page to the user as a download. */
export function saveFile(name: string, content: BlobPart, type: string): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}
