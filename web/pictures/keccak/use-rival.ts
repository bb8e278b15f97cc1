/** The core that the catalogue sets beside this one, run on a chip of its own so that its passes can be counted too. */
import { useEffect, useState } from 'react';
import { messageProgram } from '../../../sim/run/program.ts';
import type { Core } from '../../../sim/image/manifest.ts';
import { loadCore, loadManifest } from '../../state/catalogue/downloads.ts';
import { recordInBackground } from '../../state/background/recordings.ts';
import { firstRoundOf, trafficOf } from './traffic.ts';
import type { Traffic } from './traffic.ts';

export interface Rival {
  name: string;
  traffic: Traffic;
}

async function countPasses(id: string): Promise<Rival | undefined> {
  const core = (await loadManifest()).cores.find((each) => each.id === id);
  if (!core) return undefined;
  const program = messageProgram(await loadCore(core), new Uint8Array(0));
  const recording = await recordInBackground(program);
  return { name: core.variantTitle, traffic: trafficOf(firstRoundOf(recording), program) };
}

const counts = new Map<string, Promise<Rival | undefined>>();

/** Undefined until it is counted, or if its image cannot be had: the picture does without. */
export function useRival({ pictureRival: id }: Core): Rival | undefined {
  const [found, setFound] = useState<Partial<Record<string, Rival>>>({});
  useEffect(() => {
    if (id === undefined) return;
    const counting = counts.get(id) ?? countPasses(id);
    counts.set(id, counting);
    counting.then(
      (rival) => setFound((known) => ({ ...known, [id]: rival })),
      () => counts.delete(id),
    );
  }, [id]);
  return id === undefined ? undefined : found[id];
}
