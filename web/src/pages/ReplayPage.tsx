import type { ReactNode } from 'react';
import { Replay } from '../duel/Replay';
import { useResultWords } from '../duel/words';
import { Title } from '../ui/Title';

export function ReplayPage({ matchId }: { matchId: string }): ReactNode {
  const { replay } = useResultWords();
  return (
    <div className="page narrow">
      <Title text={replay} />
      <Replay matchId={matchId} withPoster />
    </div>
  );
}
