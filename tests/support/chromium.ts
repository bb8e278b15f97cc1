import { accessSync, constants } from 'node:fs';
import path from 'node:path';

/** The shell is the same engine without the browser's own windows, which cost a second a test. */
const NAMES = ['chromium-headless-shell', 'chromium'];

function isExecutable(file: string) {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** The browser that the environment variable CHROMIUM names, or else Chromium on the PATH. */
export function findChromium() {
  return findProgram(process.env.CHROMIUM ? [process.env.CHROMIUM] : NAMES);
}

/** The first of these programs that is on the PATH. */
export function findProgram(names: string[]) {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  return names
    .flatMap((name) => folders.map((folder) => path.resolve(folder, name)))
    .find(isExecutable);
}
