/** Reads and tries a user's firmware away from the page, since its code may never return. */
import { serveJobs } from '../../state/background/serve-jobs.ts';
import { readFirmware, tryAsCore } from '../../state/own-firmware/read-firmware.ts';

const jobs = { readFirmware, tryAsCore };
export type Jobs = typeof jobs;
serveJobs(jobs);
