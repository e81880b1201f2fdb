import type { ReactNode } from 'react';
import { Icon, type IconName } from '../ui/Icon';

interface Props {
  title: string;
  icon: IconName;
  children: ReactNode;
}

/** Settings that are seldom needed, folded away so that the page is about the games. */
export function Panel({ title, icon, children }: Props): ReactNode {
  return (
    <details className="panel card">
      <summary>
        <Icon name={icon} />
        <h2>{title}</h2>
        <Icon name="right" />
      </summary>
      <div className="stack">{children}</div>
    </details>
  );
}
