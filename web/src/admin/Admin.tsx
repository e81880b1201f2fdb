import type { ReactNode } from 'react';

export default function Admin(): ReactNode {
  return null;
}
