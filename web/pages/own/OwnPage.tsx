import { clsx } from 'clsx';
import { useState } from 'react';
import type { ReactNode } from 'react';
import { DEFAULT_DEVICE, DEVICES } from '../../../sim/device/devices.ts';
import { CALL_CYCLE_LIMIT } from '../../../sim/run/host-call.ts';
import { attempt } from '../../../sim/errors.ts';
import { counted, grouped } from '../../../sim/text/numbers.ts';
import { fileName } from '../../../sim/text/paths.ts';
import { parseCycleLimit } from '../../workbench/session/debug-link.ts';
import { OWN_FIRMWARE_ID } from '../../state/catalogue/own-cores.ts';
import { useJobParams } from '../../state/link/job.ts';
import type { Params } from '../../../sim/text/link.ts';
import { PageLink } from '../../state/link/PageLink.tsx';
import { Button } from '../../ui/Button.tsx';
import { FileDrop } from '../../ui/FileDrop.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { chooseDevice, openFiles, stopTrying } from './open-files.ts';
import layout from '../../ui/page.module.css';
import styles from './OwnPage.module.css';
import type { OwnFirmware } from '../../state/own-firmware/read-firmware.ts';
import { useOwnFirmware } from '../../state/own-firmware/store.ts';

const SOURCES_NAMED = 4;

const CONVENTION = `hash_ctx hash_context;
uint8_t  hash_buffer[256];

void hash_init(hash_ctx *ctx);
void hash_update(hash_ctx *ctx, const uint8_t *data,
                 size_t length);
void hash_final(hash_ctx *ctx, uint8_t *digest);
int  main(void);`;

const USES: { label: string; page: string; params?: Params }[] = [
  { label: 'Hash', page: 'hash' },
  { label: 'Debug', page: 'debug' },
  { label: 'Profile', page: 'compare', params: { tab: 'profile', by: 'function' } },
  { label: 'Race', page: 'compare', params: { tab: 'race' } },
  { label: 'Check for leaks', page: 'compare', params: { tab: 'leaks' } },
];

function Opened({ firmware }: { firmware: OwnFirmware }): ReactNode {
  const { name, isElf, device, image, debug, notice, missingSources } = firmware;
  const [limit, setLimit] = useState(String(CALL_CYCLE_LIMIT));
  const { value, problem } = attempt(() => parseCycleLimit(limit));
  const missing = missingSources.map(fileName);
  const unnamed = missing.length - SOURCES_NAMED;
  const params = { image: name, limit: value === CALL_CYCLE_LIMIT ? undefined : String(value) };
  return (
    <>
      <p>
        <strong>{name}</strong>: {isElf ? 'ELF' : 'Intel HEX'} on the {device.name},{' '}
        {counted(image.length, 'byte')} of flash
        {isElf &&
          `, ${counted(debug.labels.length, 'label')}, ${counted(debug.sources.length, 'source file')}`}
        .
      </p>
      {notice && <Notice kind="hint">{notice}</Notice>}
      {missing.length > 0 && (
        <Notice kind="hint">
          To see source instead of disassembly, also give{' '}
          {missing.slice(0, SOURCES_NAMED).join(', ')}
          {unnamed > 0 && ` and ${unnamed} more`}.
        </Notice>
      )}
      <div className={styles.row}>
        {!problem && <PageLink to={{ page: 'debug', params }}>Debug from reset</PageLink>}
        <label className="muted">
          for at most{' '}
          <input
            inputMode="numeric"
            aria-invalid={problem !== undefined}
            value={limit}
            onChange={({ target }) => setLimit(target.value)}
          />{' '}
          cycles
        </label>
      </div>
      {problem && <Notice>{problem}</Notice>}
    </>
  );
}

function AsCore(): ReactNode {
  const { opened, verdict } = useOwnFirmware();
  const job = useJobParams();
  if (verdict?.core) {
    const { cycles500, digestBytes, ramBytes } = verdict.core;
    return (
      <>
        <p>
          It is one: a {digestBytes}-byte digest, {counted(cycles500, 'cycle')} for 500 bytes, and{' '}
          {grouped(ramBytes)} bytes of RAM. It is now in every list of cores.
        </p>
        <div className={styles.row}>
          {USES.map(({ label, page, params }) => (
            <PageLink
              key={label}
              to={{ page, params: { ...params, ...job, core: OWN_FIRMWARE_ID } }}
            >
              {label}
            </PageLink>
          ))}
        </div>
      </>
    );
  }
  return (
    <>
      {opened && (
        <Notice
          kind="hint"
          actions={
            !verdict && (
              <Button small onClick={stopTrying}>
                Stop
              </Button>
            )
          }
        >
          {verdict?.problem ?? 'Trying it on a message…'}
        </Notice>
      )}
      <p className="muted">
        An ELF file that defines these names can also be hashed with, profiled, raced and checked
        for leaks.
      </p>
      <pre>
        <code>{CONVENTION}</code>
      </pre>
      <p className="muted">
        Optional: <code>hash_block</code>, the compression function, and{' '}
        <code>hash_digest_bytes</code> if that is not 32.
      </p>
    </>
  );
}

export default function OwnPage(): ReactNode {
  const { opened, problem, chosenDevice } = useOwnFirmware();
  return (
    <div className={clsx(layout.page, styles.page)}>
      <header className={layout.intro}>
        <h1>Run your own firmware on the chip</h1>
        <p className="muted">
          An ELF file runs on the chip that it names. Peripherals and interrupts are not emulated.
        </p>
      </header>
      <section className={layout.card} aria-label="Image">
        <h2>Image</h2>
        {problem && <Notice>{problem}</Notice>}
        {opened ? (
          <Opened firmware={opened.firmware} />
        ) : (
          <p className="muted">
            Give an ELF or Intel HEX file, and step through it from reset up to a BREAK, an idle
            loop or a fault. Add its source files to see them in place of the disassembly.
          </p>
        )}
        <label className={clsx('muted', styles.row)}>
          Run it on
          <select
            value={chosenDevice?.id ?? ''}
            onChange={({ target }) =>
              void chooseDevice(DEVICES.find(({ id }) => id === target.value))
            }
          >
            <option value="">the chip that it names, or else the {DEFAULT_DEVICE.name}</option>
            {DEVICES.map(({ id, name }) => (
              <option key={id} value={id}>
                the {name}
              </option>
            ))}
          </select>
        </label>
        <FileDrop verb="open" onFiles={(files) => void openFiles(files)} />
      </section>
      <section className={layout.card} aria-label="As a hash core">
        <h2>As a hash core</h2>
        <AsCore />
      </section>
    </div>
  );
}
