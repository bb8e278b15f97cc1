/**
 * A service worker keeps one whole release, code and images together, so that the site works
 * offline and never mixes two. A newer release waits until the user takes it, in all tabs at once.
 */
import { useEffect, useState } from 'react';
import type { ReactNode } from 'react';
import { Button } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';
import styles from './App.module.css';

/** The page's own downloads go first. */
const DELAY_MS = 1500;

async function keepOffline(onUpdate: (take: () => void) => void): Promise<void> {
  const { Workbox } = await import('workbox-window');
  const workbox = new Workbox(new URL('sw.js', document.baseURI).href);
  let isReplacing = navigator.serviceWorker.controller !== null;
  workbox.addEventListener('waiting', () => onUpdate(() => workbox.messageSkipWaiting()));
  workbox.addEventListener('controlling', () => {
    if (isReplacing) location.reload();
    isReplacing = true;
  });
  await workbox.register();
}

export function UpdateNotice(): ReactNode {
  const [update, setUpdate] = useState<{ take: () => void }>();
  useEffect(() => {
    if (import.meta.env.DEV || !('serviceWorker' in navigator)) return undefined;
    const timer = setTimeout(() => {
      // Where the browser refuses, the site simply needs its server.
      keepOffline((take) => setUpdate({ take })).catch(() => undefined);
    }, DELAY_MS);
    return () => clearTimeout(timer);
  }, []);

  if (!update) return null;
  return (
    <div className={styles.message}>
      <Notice
        kind="hint"
        actions={
          <Button small onClick={update.take}>
            Reload
          </Button>
        }
      >
        A new version of the lab is ready. Reloading switches all of its tabs.
      </Notice>
    </div>
  );
}
