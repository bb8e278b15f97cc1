import { expose } from 'comlink';
import { readFirmware, tryAsCore } from '../../state/own-firmware/read-firmware.ts';

const api = { readFirmware, tryAsCore };
export type WorkerApi = typeof api;
expose(api);
