import type { ReactNode } from 'react';
import { useCommonWords } from '../i18n/common';

/** A name, with the label that a bot always carries. */
export function PlayerName({ player }: { player: { username: string; isBot?: boolean } }): ReactNode {
  const { bot } = useCommonWords();
  return (
    <span className="player-name">
      <bdi>{player.username}</bdi>
      {player.isBot && <span className="tag">{bot}</span>}
    </span>
  );
}
