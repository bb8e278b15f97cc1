/** How far a long job has come, in the words that the site and the command line share. */
import { counted, grouped } from './numbers.ts';

export interface Progress {
  doneBytes: number;
  /** Undefined for a stream. */
  totalBytes?: number;
  elapsedMs: number;
}

const UNITS = ['KiB', 'MiB', 'GiB'];
/** The rate of the first moments says little about the rest. */
const SETTLING_MS = 500;

/** Such as `300 bytes` or `1.5 MiB`. */
export function byteSize(bytes: number): string {
  const unit = UNITS.findLastIndex((_, index) => bytes >= 1024 ** (index + 1));
  if (unit < 0) return counted(bytes, 'byte');
  return `${grouped(bytes / 1024 ** (unit + 1))} ${UNITS[unit]}`;
}

function duration(seconds: number): string {
  if (seconds <= 90) return `${Math.max(1, Math.round(seconds))} s`;
  if (seconds <= 90 * 60) return `${Math.round(seconds / 60)} min`;
  return `${grouped(seconds / 3600)} h`;
}

/** From 0 to 1; undefined for a stream. */
export function fractionDone({ doneBytes, totalBytes }: Progress): number | undefined {
  return totalBytes ? Math.min(1, doneBytes / totalBytes) : undefined;
}

/** Such as `1.5 MiB of 10 MiB, 12 s left`. */
export function progressText(progress: Progress): string {
  const { doneBytes, totalBytes, elapsedMs } = progress;
  if (totalBytes === undefined) return `${byteSize(doneBytes)} so far`;
  const amount = `${byteSize(doneBytes)} of ${byteSize(totalBytes)}`;
  const fraction = fractionDone(progress);
  if (!fraction || elapsedMs < SETTLING_MS) return amount;
  return `${amount}, ${duration(((elapsedMs / 1000) * (1 - fraction)) / fraction)} left`;
}
