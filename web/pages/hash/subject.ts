/** What is hashed: the typed message, or one file. */

export interface Subject {
  content: Uint8Array | File;
  /** A dropped folder poses as a file, in some browsers as an empty one. */
  isFolder?: boolean;
}

export interface FileSubject extends Subject {
  content: File;
}

export function sizeOf({ content }: Subject): number {
  return content instanceof File ? content.size : content.length;
}

export async function readBytes(
  { content }: Subject,
  start = 0,
  end?: number,
): Promise<Uint8Array> {
  if (!(content instanceof File)) return content.subarray(start, end);
  return new Uint8Array(await content.slice(start, end).arrayBuffer());
}
