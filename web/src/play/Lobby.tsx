import { use, useState, type ReactNode } from 'react';
import { CODE_LENGTH } from '../../../src/protocol/rooms';
import type { Mode } from '../../../src/rules/modes/mode';
import { useAction, useQuery } from '../api/hooks';
import { useCommonWords } from '../i18n/common';
import { useFormat } from '../i18n/format';
import { Button } from '../ui/Button';
import { Failure, Loaded } from '../ui/feedback';
import { Field, Form } from '../ui/fields';
import { ModeArt } from './ModeArt';
import { OfferedModes } from './offered-modes';
import { seat } from './seat';
import { BotSetup, InviteSetup } from './Setup';
import { usePlayWords } from './words';
import './lobby.css';

/** A card for each mode that the surrounding `PlayFlow` offers. */
export function Lobby(): ReactNode {
  const words = usePlayWords();
  const { modes: names } = useCommonWords();
  const format = useFormat();
  const offered = use(OfferedModes);
  const modes = useQuery('GET /modes');
  const [setup, setSetup] = useState<{ Dialog: typeof BotSetup; mode: Mode } | null>(null);
  return (
    <Loaded query={modes}>
      {({ items }) => (
        <div className="lobby">
          {items
            .filter(({ mode }) => offered.includes(mode))
            .map(({ mode, lives, maxRounds, timeLimit }) => (
              <section key={mode} className="mode-card card" data-mode={mode} aria-labelledby={mode}>
                <header>
                  <ModeArt mode={mode} />
                  <h2 id={mode}>{names[mode]}</h2>
                  <p>{words.rules[mode]}</p>
                  <small>{words.limits(lives, maxRounds, format.number(timeLimit))}</small>
                </header>
                <div className="ways">
                  <Button look="primary" icon="bolt" onClick={() => seat.take({ kind: 'queue', mode })}>
                    {words.quickMatch}
                  </Button>
                  <Button small icon="friend" onClick={() => setSetup({ Dialog: InviteSetup, mode })}>
                    {words.friend}
                  </Button>
                  <Button small icon="bot" onClick={() => setSetup({ Dialog: BotSetup, mode })}>
                    {words.aBot}
                  </Button>
                </div>
              </section>
            ))}
          {setup && <setup.Dialog mode={setup.mode} onClose={() => setSetup(null)} />}
        </div>
      )}
    </Loaded>
  );
}

/** Takes a code as it is read out, or a whole pasted link. */
export function CodeBox({ onCode }: { onCode: (code: string) => Promise<void> | void }): ReactNode {
  const words = usePlayWords();
  const enter = useAction(async (typed: string) => onCode(typed.match(/[^/]+(?=\/*$)/)?.[0] ?? typed));
  return (
    <Form className="code-box" onSubmit={(values) => enter.run(values('code').trim())}>
      <Field
        label={words.haveCode}
        name="code"
        required
        minLength={CODE_LENGTH}
        placeholder="ABC234"
        autoComplete="off"
        autoCapitalize="characters"
        spellCheck={false}
      />
      <Button type="submit" busy={enter.busy}>
        {words.join}
      </Button>
      <Failure error={enter.error} />
    </Form>
  );
}
