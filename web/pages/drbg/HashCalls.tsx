import type { ReactNode } from 'react';
import type { HashCall } from '../../../sim/drbg/trace.ts';
import { counted, grouped, toHex } from '../../../sim/text/numbers.ts';
import { Pager, usePage } from '../../ui/Pager.tsx';
import type { Link } from '../../../sim/text/link.ts';
import { PageLink } from '../../state/link/PageLink.tsx';
import styles from './calls.module.css';
import { PIECES, PURPOSES } from './names.ts';

const CALLS_A_PAGE = 8;
const DIGEST_BYTES_SHOWN = 4;

function Call({ hash, number, link }: { hash: HashCall; number: number; link: Link }): ReactNode {
  const { purpose, pieces, digest, cycles, blocks, reused } = hash;
  const inputBytes = pieces.reduce((sum, { bytes }) => sum + bytes.length, 0);
  return (
    <li className={styles.call} value={number}>
      <details>
        <summary title="Show all bytes">
          <span className={styles.pair}>
            <strong>{PURPOSES[purpose]}</strong>
            <small>
              hash {grouped(number)} · {grouped(inputBytes)} B
            </small>
          </span>
          <span className={styles.pieces}>
            {pieces.map(({ name, bytes }) => (
              <span key={name} data-tone={PIECES[name].tone} style={{ flexGrow: bytes.length }}>
                <small>{PIECES[name].label}</small>
                <code className={name === 'data' ? styles.tail : undefined}>{toHex(bytes)}</code>
              </span>
            ))}
          </span>
          <span className={styles.pair}>
            <small>→ digest</small>
            <code>{toHex(digest.subarray(0, DIGEST_BYTES_SHOWN))}…</code>
          </span>
          <span className={styles.cost}>
            <strong>{grouped(cycles)}</strong>
            <small>{reused ? 'cycles, shortcut' : `cycles, ${counted(blocks, 'block')}`}</small>
          </span>
        </summary>
        <dl className={styles.bytes}>
          {[
            ...pieces.map(({ name, bytes }) => [PIECES[name].label, bytes] as const),
            ['digest', digest] as const,
          ].map(([label, bytes]) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd className="mono">{toHex(bytes)}</dd>
            </div>
          ))}
        </dl>
      </details>
      <PageLink to={link} aria-label={`Debug hash ${number}`}>
        Debug
      </PageLink>
    </li>
  );
}

interface HashCallsProps {
  hashes: HashCall[];
  linkTo: (hash: HashCall) => Link;
}

export function HashCalls({ hashes, linkTo }: HashCallsProps): ReactNode {
  const page = usePage(hashes.length, CALLS_A_PAGE);
  return (
    <>
      <ol className={styles.calls} aria-label="Hash calls">
        {hashes.slice(page.start, page.end).map((hash, index) => (
          <Call key={hash.firstBlock} hash={hash} number={page.start + index} link={linkTo(hash)} />
        ))}
      </ol>
      <Pager page={page} noun="hash call" />
    </>
  );
}
