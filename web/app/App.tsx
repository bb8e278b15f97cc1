import { Suspense, useState } from 'react';
import type { ReactNode } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import type { FallbackProps } from 'react-error-boundary';
import { messageOf } from '../../sim/errors.ts';
import { forgetFailedDownloads } from '../images/downloads.ts';
import { useLinkStore } from '../link/link-store.ts';
import { Button } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';
import styles from './App.module.css';
import { Header } from './Header.tsx';
import { HeaderToolsSlot } from './HeaderTools.tsx';
import { PAGES } from './pages.ts';

function Failure({ error, resetErrorBoundary }: FallbackProps): ReactNode {
  // A browser remembers that a module failed to load, so only a reload can fetch it again.
  const retry = error instanceof TypeError ? () => location.reload() : () => resetErrorBoundary();
  return (
    <div className={styles.message}>
      <Notice
        actions={
          <Button small onClick={retry}>
            Try again
          </Button>
        }
      >
        {messageOf(error)}
      </Notice>
    </div>
  );
}

export function App(): ReactNode {
  const path = useLinkStore(({ link }) => link.page);
  const damage = useLinkStore(({ link }) => link.damage);
  const visits = useLinkStore((state) => state.visits);
  const [toolsSlot, setToolsSlot] = useState<HTMLElement | null>(null);
  const known = PAGES.find((page) => page.path === path);
  const page = known ?? PAGES[0];
  const problem = known
    ? damage
    : `There is no page "${path.slice(0, 60)}". This is the ${page.title} page.`;

  return (
    <div className={styles.app}>
      <title>{`${page.title} · AVR Hash Lab`}</title>
      <Header page={page.path} toolsRef={setToolsSlot} />
      <main className={styles.page}>
        {problem && (
          <div className={styles.message}>
            <Notice>{problem}</Notice>
          </div>
        )}
        <HeaderToolsSlot value={toolsSlot}>
          <ErrorBoundary
            FallbackComponent={Failure}
            onReset={forgetFailedDownloads}
            resetKeys={[visits]}
          >
            <Suspense fallback={<p className={styles.waiting}>Loading…</p>}>
              <page.Component />
            </Suspense>
          </ErrorBoundary>
        </HeaderToolsSlot>
      </main>
    </div>
  );
}
