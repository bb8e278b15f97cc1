import type { ReactNode } from 'react';

export default function HashPage(): ReactNode {
  return null;
}
