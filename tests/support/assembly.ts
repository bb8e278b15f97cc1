/** Short ways to run the assembler. */
import { assemble } from '../../sim/assembler/assemble.ts';
import { diagnosticLines } from '../../sim/assembler/diagnostics.ts';
import type { Device } from '../../sim/device/devices.ts';
import type { SourceFile } from '../../sim/image/debug-info.ts';
import { CORES, debugOf } from './cores.ts';

export function assembled(main: string, others: Record<string, string> = {}, device?: Device) {
  const files = new Map(Object.entries({ 'main.S': main, ...others }));
  return assemble('main.S', (path) => files.get(path), {}, device);
}

/** Throws the diagnostics, if there are any. */
export function succeeded(result: ReturnType<typeof assemble>) {
  if (result.ok === false) throw new Error(result.diagnostics.flatMap(diagnosticLines).join('\n'));
  return result;
}

export function diagnosticsOf(main: string, others?: Record<string, string>) {
  const result = assembled(main, others);
  return result.ok === false ? result.diagnostics : [];
}

/** The first source is the entry. */
export function assembledCore(sources: SourceFile[]) {
  const read = (path: string) => sources.find((source) => source.path === path)?.text;
  return assemble(sources[0].path, read, { IMAGE: '1' });
}

export function assemblyCores() {
  return CORES.filter((core) => !debugOf(core).sources.some(({ path }) => path.endsWith('.c')));
}
