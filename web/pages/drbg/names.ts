/** How the page words and colours the DRBG's parts. */
import type { Step } from '../../../sim/drbg/steps.ts';
import type { PieceName, Purpose } from '../../../sim/drbg/trace.ts';
import { grouped } from '../../../sim/text/numbers.ts';
import type { Tone } from '../../ui/tones.ts';

export const PIECES: Record<PieceName, { label: string; tone: Tone }> = {
  header: { label: 'counter, bits', tone: 'grey' },
  prefix: { label: 'tag', tone: 'grey' },
  entropy: { label: 'entropy', tone: 'coral' },
  nonce: { label: 'nonce', tone: 'lime' },
  personalization: { label: 'personalization', tone: 'sky' },
  additional: { label: 'additional', tone: 'sky' },
  V: { label: 'V', tone: 'teal' },
  data: { label: 'V + i', tone: 'teal' },
};

export const PURPOSES: Record<Purpose, string> = {
  'derive-v': 'Derive V',
  'derive-c': 'Derive C',
  additional: 'Mix into V',
  hashgen: 'Output',
  update: 'Update V',
};

export const STEPS: Record<Step['kind'], { title: string; formula: string }> = {
  instantiate: {
    title: 'Instantiate',
    formula: 'V = Hash_df(entropy ‖ nonce ‖ personalization), and C = Hash_df(00 ‖ V).',
  },
  generate: {
    title: 'Generate',
    formula: 'The output is Hash(V) ‖ Hash(V + 1) ‖ … Then V gains Hash(03 ‖ V) + C + the counter.',
  },
  reseed: {
    title: 'Reseed',
    formula:
      'V = Hash_df(01 ‖ V ‖ entropy ‖ additional), and C = Hash_df(00 ‖ V). The counter is 1 again.',
  },
  uninstantiate: {
    title: 'Uninstantiate',
    formula: 'The state and all that the hash left behind are overwritten with zeros.',
  },
};

export function stepFormula(step: Step): string {
  const isMixed = step.kind === 'generate' && step.additional.length > 0;
  return (isMixed ? 'V gains Hash(02 ‖ V ‖ additional). ' : '') + STEPS[step.kind].formula;
}

export function stepTitle(step: Step): string {
  return STEPS[step.kind].title + (step.kind === 'generate' ? ` ${grouped(step.bytes)}` : '');
}
