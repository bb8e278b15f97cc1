/** Turns a core or a DRBG into the files of a library for make, Arduino and PlatformIO. */
import { InputError } from '../errors.ts';
import type { SourceFile } from '../image/debug-info.ts';
import { hasFigures } from '../image/manifest.ts';
import type { Core, Drbg } from '../image/manifest.ts';
import { arduinoProperties, makefile, platformioManifest } from './build-files.ts';
import { linkChecks } from './chip-checks.ts';
import { drbgLibrary } from './drbg-library.ts';
import { BOARD_HEADER, cExample, sketch } from './examples.ts';
import { hashLibrary } from './hash-library.ts';
import type { Files } from './library.ts';
import { LICENCE } from './licence.ts';
import { readme } from './readme.ts';

export interface ExportRequest {
  /** For edited sources, the sizes and figures must be those of the edited image. */
  subject: Core | Drbg;
  /** As in the debug information: a translation unit comes before the files that it includes. */
  sources: SourceFile[];
  edited?: boolean;
}

export interface ExportedLibrary {
  /** The prefix of its C names. Arduino expects it as the folder's name. */
  name: string;
  files: Files;
}

export function exportLibrary({
  subject,
  sources,
  edited = false,
}: ExportRequest): ExportedLibrary {
  if (!hasFigures(subject))
    throw new InputError(`${subject.id} does not run to its end, so its stack cannot be measured.`);
  const library =
    'shortcut' in subject ? drbgLibrary(subject, sources) : hashLibrary(subject, sources);
  const { name, example } = library;
  const files = {
    'README.md': readme(library, edited),
    LICENSE: LICENCE,
    Makefile: makefile(library),
    'library.properties': arduinoProperties(library),
    'library.json': platformioManifest(library),
    ...Object.fromEntries(
      Object.entries(library.sources).map(([file, text]) => [`src/${file}`, text]),
    ),
    [`examples/${example.name}/${example.name}.ino`]: sketch(library),
    // Arduino and PlatformIO compile nothing in extras/.
    'extras/example.c': cExample(library),
    'extras/board.h': BOARD_HEADER,
    'extras/fits.ld': linkChecks(library),
  };
  return { name, files };
}
