/** The sentences that go with a verdict, wherever it is shown. */
import { counted, grouped } from '../text/numbers.ts';
import type { LeakReport, Witness } from './finding.ts';
import { MESSAGE } from './secrets.ts';

const SHOWN_BYTES = 32;
const LIST = new Intl.ListFormat('en-GB');

function valueText(hex: string): string {
  const bytes = hex.length / 2;
  if (bytes > 4 && hex === hex.slice(0, 2).repeat(bytes))
    return `${counted(bytes, 'byte')} of ${hex.slice(0, 2)}`;
  return bytes > SHOWN_BYTES ? `${hex.slice(0, 2 * SHOWN_BYTES)}…` : hex;
}

function witnessText({ secret, values, cycles: [one, other] }: Witness): string {
  const [first, second] = values.map(valueText);
  const times =
    one === other
      ? `both in ${counted(one, 'cycle')}`
      : `in ${grouped(one)} and ${grouped(other)} cycles`;
  return `With ${secret} as ${first} and as ${second}, it takes different paths, ${times}.`;
}

/** What shows a leak, or that nothing does. Empty for a clean run. */
export function evidenceText({ constantTime, witness }: LeakReport): string {
  if (witness) return witnessText(witness);
  return constantTime ? '' : 'No two inputs were found that take different paths.';
}

export function secretsText({
  secrets,
  unreadSecrets = [],
}: Pick<LeakReport, 'secrets' | 'unreadSecrets'>): string {
  const only = secrets.length === 1 && secrets[0] === MESSAGE;
  const taken = only
    ? 'Only the message was taken as secret.'
    : `Taken as secret: ${LIST.format(secrets)}.`;
  return unreadSecrets.length > 0
    ? `${taken} This run never reads ${LIST.format(unreadSecrets)}, so it says nothing of a copy that the compiler put into the code.`
    : taken;
}
