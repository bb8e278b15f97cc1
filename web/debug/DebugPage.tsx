import type { ReactNode } from 'react';

export default function DebugPage(): ReactNode {
  return null;
}
