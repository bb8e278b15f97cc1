/** Reads, tries and calls a user's firmware away from the page, since its code may never return. */
import { functionCall, runCall } from '../../../sim/core/function-call.ts';
import { serveJobs } from '../background/serve-jobs.ts';
import { readFirmware, recogniseAmong, tryAsCore } from './read-firmware.ts';

const jobs = { readFirmware, tryAsCore, recogniseAmong, functionCall, runCall };
export type Jobs = typeof jobs;
serveJobs(jobs);
