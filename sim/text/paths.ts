/** The paths of source files, which have `/` between their parts on every host. */

export function fileName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** `target` as seen from the file `from`, without `.` and `..` where they can go. */
export function includedPath(from: string, target: string): string {
  const folder = target.startsWith('/') ? [] : from.split('/').slice(0, -1);
  const parts: string[] = [];
  for (const part of [...folder, ...target.split('/')]) {
    if (part === '.' || (part === '' && parts.length > 0)) continue;
    if (part !== '..' || parts.length === 0 || parts.at(-1) === '..') parts.push(part);
    else if (parts.at(-1) !== '') parts.pop();
  }
  return parts.join('/');
}
