import { use, useState, type ReactNode } from 'react';
import type { BotLevel, BotStrategy } from '../../../src/rules/bots';
import type { Mode } from '../../../src/rules/modes/mode';
import { useUser } from '../api';
import { useQuery } from '../api/hooks';
import { useCommonWords } from '../i18n/common';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { Loaded } from '../ui/feedback';
import { Check, Choice, Form } from '../ui/fields';
import { BotFace } from './BotFace';
import { CategorySelect } from './CategorySelect';
import { OfferedModes } from './offered-modes';
import { seat } from './seat';
import { ModeLine } from './Waiting';
import { usePlayWords } from './words';

interface Props {
  /** Without one, the player chooses. */
  mode?: Mode;
  onClose: () => void;
}

export function InviteSetup({ mode: given, onClose }: Props): ReactNode {
  const words = usePlayWords();
  const common = useCommonWords();
  const offered = use(OfferedModes);
  const canBeRated = useUser()?.kind === 'REGISTERED';
  const [mode, setMode] = useState(given ?? offered[0] ?? 'BINARY_DUEL');
  return (
    <Dialog title={words.inviteTitle} onClose={onClose}>
      <Form
        onSubmit={(values) =>
          seat.take({
            kind: 'invite',
            mode,
            category: values('category') || undefined,
            rated: values('friendly') ? false : undefined,
            onAbandon: values('standIn') ? 'bot' : undefined,
          })
        }
      >
        {!given && (
          <Choice
            label={common.mode}
            options={offered}
            names={common.modes}
            value={mode}
            onChange={setMode}
          />
        )}
        <ModeLine mode={mode} />
        <CategorySelect mode={mode} />
        {canBeRated && <Check label={words.friendly} name="friendly" />}
        <Check label={words.botStandsIn} name="standIn" />
        <Button look="primary" type="submit">
          {words.openRoom}
        </Button>
      </Form>
    </Dialog>
  );
}

export function BotSetup({ mode, onClose }: Required<Props>): ReactNode {
  const words = usePlayWords();
  const bots = useQuery('GET /bots');
  const [bot, setBot] = useState<BotLevel>('medium');
  const [strategy, setStrategy] = useState<BotStrategy>('steady');
  return (
    <Dialog title={words.botTitle} onClose={onClose}>
      <Loaded query={bots}>
        {({ items }) => (
          <Form
            onSubmit={(values) =>
              seat.take({ kind: 'bot', mode, bot, strategy, category: values('category') || undefined })
            }
          >
            <Choice
              label={words.level}
              options={items.map(({ level }) => level)}
              hideLabel
              names={words.levels}
              pictureOf={(level) => <BotFace level={level} />}
              value={bot}
              onChange={setBot}
            />
            <Choice
              label={words.strategy}
              options={items.find(({ level }) => level === bot)?.strategies ?? []}
              names={words.strategies}
              value={strategy}
              onChange={setStrategy}
              hint={words.strategyHints[strategy]}
            />
            <CategorySelect mode={mode} />
            <Button look="primary" type="submit">
              {words.start}
            </Button>
          </Form>
        )}
      </Loaded>
    </Dialog>
  );
}
