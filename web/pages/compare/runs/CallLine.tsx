import type { ReactNode } from 'react';
import type { Params } from '../../../../sim/text/link.ts';
import { PageLink } from '../../../state/link/PageLink.tsx';

const SHOWN_CHARACTERS = 90;

/** Stands in for the core picker, where the link names a call of the user's own function. */
export function CallLine({ params }: { params: Params }): ReactNode {
  const line = `${params.call ?? ''} ${params.args ?? ''}`;
  return (
    <p style={{ overflowWrap: 'anywhere' }}>
      <code>{line.length > SHOWN_CHARACTERS ? `${line.slice(0, SHOWN_CHARACTERS)}…` : line}</code>{' '}
      <span className="muted">in {params.image}</span> ·{' '}
      <PageLink to={{ page: 'own', params }}>Change the call</PageLink>
    </p>
  );
}
