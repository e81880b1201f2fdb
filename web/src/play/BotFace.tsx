import type { ReactNode } from 'react';
import type { BotLevel } from '../../../src/rules/bots';
import { Avatar } from '../ui/Avatar';

const MOODS = { easy: 'asleep', medium: 'happy', hard: 'keen' } as const;

export function BotFace({ level }: { level: BotLevel }): ReactNode {
  return <Avatar player={{ id: level, isBot: true }} corner="rival" mood={MOODS[level]} />;
}
