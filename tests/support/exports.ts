import { deviceOf } from '../../sim/device/devices.ts';
import { exportFamily, exportLibrary } from '../../sim/export/export.ts';
import { CORES, debugOf } from './cores.ts';
import { DRBGS } from './drbgs.ts';
import { THOROUGH } from './thorough.ts';

export const SUBJECTS = [...CORES, ...DRBGS];

export function requestFor(id: string) {
  const subject = SUBJECTS.find((candidate) => candidate.id === id);
  if (!subject) throw new Error(`${id} is not in the manifest`);
  return { subject, sources: debugOf(subject).sources };
}

export const exported = (id: string) => exportLibrary(requestFor(id));

export const exportedFor = (id: string, chip: string) =>
  exportLibrary({ ...requestFor(id), device: deviceOf({ chip }) });

/** The export after one replacement in one source. */
export function exportedWithEdit(id: string, path: string, from: string, to: string) {
  const { subject, sources } = requestFor(id);
  const file = sources.find((source) => source.path === path);
  if (!file?.text.includes(from)) throw new Error(`${path} has no "${from}"`);
  file.text = file.text.replace(from, to);
  return exportLibrary({ subject, sources, edited: true });
}

export const membersOf = (id: string) => CORES.filter(({ sharedLibrary }) => sharedLibrary === id);

export const exportedFamily = (id: string) =>
  exportFamily(
    id,
    membersOf(id).map((core) => ({ core, sources: debugOf(core).sources })),
  );

const codeOf = (core) =>
  debugOf(core)
    .sources.slice(1)
    .map(({ path }) => path)
    .join();

/** Cores that differ only in their sizes share all code, and so the first stands for them. */
export function designs() {
  const codes = CORES.map(codeOf);
  return CORES.filter((_, index) => THOROUGH || codes.indexOf(codes[index]) === index);
}
