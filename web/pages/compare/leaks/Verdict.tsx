import { ShieldAlert, ShieldCheck, ShieldQuestion } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Device } from '../../../../sim/device/devices.ts';
import { counted } from '../../../../sim/text/numbers.ts';
import { Card } from '../parts/Card.tsx';
import { Exports } from '../parts/Exports.tsx';
import { DRBG_STRING_BYTES } from './checks.ts';
import type { Check } from './checks.ts';
import styles from './leaks.module.css';

export const VERDICTS = {
  'constant-time': { Icon: ShieldCheck, word: 'Constant time' },
  'not-proven': { Icon: ShieldQuestion, word: 'Not proven' },
  leaks: { Icon: ShieldAlert, word: 'Leaks' },
};

function reason({ id, core, bytes, report: { verdict, findings, cycles } }: Check): string {
  const size = counted(bytes, 'byte');
  const places = counted(findings.length, 'instruction');
  const secrets = core ? `a message of ${size}` : 'its secrets';
  if (verdict === 'leaks') return `The path of ${id} depends on ${secrets}, at ${places}.`;
  if (verdict === 'not-proven')
    return `In ${id}, ${secrets} can reach beyond what the check can follow, at ${places}.`;
  const same = `the same path, in exactly ${counted(cycles, 'cycle')}`;
  return core
    ? `In ${id}, every message of ${size} takes ${same}.`
    : `In ${id}, instantiating, reseeding, generating ${size} and uninstantiating take ${same}, whatever the secrets.`;
}

export function Verdict({ check }: { check: Check }): ReactNode {
  const { id, bytes, report } = check;
  const { Icon, word } = VERDICTS[report.verdict];
  return (
    <section className={styles.verdict} data-verdict={report.verdict} aria-label="Verdict">
      <Icon aria-hidden />
      <div role="status">
        <h2>{word}</h2>
        <p>{reason(check)}</p>
      </div>
      <Exports
        name={`leaks-${id}-${bytes}`}
        json={() => ({ core: id, length: bytes, ...report })}
      />
    </section>
  );
}

export function Scope({ device, isDrbg }: { device: Device; isDrbg: boolean }): ReactNode {
  return (
    <>
      <Card title="What a clean run proves">
        <p className={styles.prose}>
          {isDrbg
            ? `V, C and every input string (${DRBG_STRING_BYTES} bytes each) are marked secret. The check follows them`
            : 'The message is marked secret. The check follows it'}{' '}
          bit by bit through registers, flags and memory, for one run on the emulated chip. If no
          branch, skip or computed jump ever reads a secret bit, no other secret of that length
          could take another path. That also rules out a leak that only one rare value triggers,
          which timing many inputs would miss.
        </p>
        <p className={styles.prose}>
          It errs on one side only: a finding may be harmless, as when both ways of a branch take
          equally long.
        </p>
      </Card>
      <Card title="What it leaves out">
        <ul className={styles.prose}>
          <li>
            <b>Power and electromagnetic leaks, and faults.</b> No core is masked, so assume that
            they leak this way.
          </li>
          <li>
            <b>Other chips and compilers.</b> The proof is about this image, with the {device.name}
            ’s timing and no interrupts.
          </li>
          <li>
            <b>Lengths</b>, which are public, and other ways to split the input between calls.
          </li>
          <li>
            <b>What the caller does</b>, such as comparing a digest.
          </li>
        </ul>
      </Card>
    </>
  );
}
