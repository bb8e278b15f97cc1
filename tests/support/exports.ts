import { deviceOf } from '../../sim/device/devices.ts';
import { exportLibrary } from '../../sim/export/export.ts';
import { CORES, debugOf } from './cores.ts';
import { DRBGS } from './drbgs.ts';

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
