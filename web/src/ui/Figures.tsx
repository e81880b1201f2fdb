import type { ReactNode } from 'react';

/** A few numbers, each over its label. One that is not known shows as a dash. */
export function Figures({ figures }: { figures: [label: string, value: ReactNode][] }): ReactNode {
  return (
    <dl className="figures">
      {figures.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value ?? '–'}</dd>
        </div>
      ))}
    </dl>
  );
}
