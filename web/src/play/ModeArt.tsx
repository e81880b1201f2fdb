import type { ReactNode } from 'react';
import type { Mode } from '../../../src/rules/modes/mode';

const PICTURES: Record<Mode, ReactNode> = {
  BINARY_DUEL: (
    <>
      <g transform="rotate(-12 30 50)">
        <rect x="8" y="20" width="44" height="58" rx="9" fill="var(--paper)" />
        <path d="m20 38 18 20M38 38 20 58" strokeWidth="6" />
      </g>
      <g transform="rotate(11 68 54)">
        <rect x="46" y="25" width="44" height="58" rx="9" fill="var(--accent)" />
        <path d="m56 55 9 9 15-19" strokeWidth="6" />
      </g>
    </>
  ),
  PRECISION_DUEL: (
    <>
      <circle cx="46" cy="54" r="38" fill="var(--paper)" />
      <circle cx="46" cy="54" r="25" fill="var(--rival)" />
      <circle cx="46" cy="54" r="11" fill="var(--paper)" />
      <path d="m72 28 1-13L84 4l2 10 10 2-11 11z" fill="var(--accent)" />
      <path d="M46 54 84 16" strokeWidth="5" />
    </>
  ),
  SABOTAGE: (
    <>
      <path d="M64 34q6-13 16-14" />
      <path d="m52 28 8-5 13 16-7 7z" fill="var(--paper)" />
      <circle cx="42" cy="60" r="33" fill="var(--ink)" />
      <path d="M21 56q3-14 16-17" stroke="var(--paper)" strokeWidth="5" />
      <path
        d="m83 3 4 9 10-2-5 9 6 8-10 0-4 10-4-10-10-2 7-7-3-9 7 2z"
        fill="var(--accent)"
        strokeWidth="3"
      />
    </>
  ),
};

export function ModeArt({ mode }: { mode: Mode }): ReactNode {
  return (
    <svg className="mode-art" viewBox="0 0 100 100" aria-hidden>
      {PICTURES[mode]}
    </svg>
  );
}
