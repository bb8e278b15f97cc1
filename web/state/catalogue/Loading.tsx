import { Suspense } from 'react';
import type { ReactNode } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import type { FallbackProps } from 'react-error-boundary';
import { messageOf } from '../../../sim/errors.ts';
import { forgetFailedDownloads } from './downloads.ts';
import { useLinkStore } from '../link/link-store.ts';
import { Button } from '../../ui/Button.tsx';
import { Notice } from '../../ui/Notice.tsx';
import styles from './Loading.module.css';

function Failure({ error, resetErrorBoundary }: FallbackProps): ReactNode {
  // A browser remembers that a module failed to load, so only a reload can fetch it again.
  const retry = error instanceof TypeError ? () => location.reload() : () => resetErrorBoundary();
  return (
    <div className={styles.failure}>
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

/** Stands in for children that are still loading, and offers a retry if they fail. */
export function Loading({ children }: { children: ReactNode }): ReactNode {
  const visits = useLinkStore((state) => state.visits);
  return (
    <ErrorBoundary FallbackComponent={Failure} onReset={forgetFailedDownloads} resetKeys={[visits]}>
      <Suspense fallback={<p className={styles.waiting}>Loading…</p>}>{children}</Suspense>
    </ErrorBoundary>
  );
}
