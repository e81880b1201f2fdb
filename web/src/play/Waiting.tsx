import { useEffect, type ReactNode } from 'react';
import { BOT_LEVELS } from '../../../src/rules/bots';
import type { Mode } from '../../../src/rules/modes/mode';
import { useUser } from '../api';
import { Standings } from '../groups/Standings';
import { useCommonWords } from '../i18n/common';
import { useNow } from '../lib/time';
import { Button, Dots } from '../ui/Button';
import { Title } from '../ui/Title';
import { BotFace } from './BotFace';
import { Matchup } from './Matchup';
import { seat } from './seat';
import type { Sitting } from './sitting';
import type { LiveSides } from './sides';
import { useIsVisible } from './use-seat-watch';
import { usePlayWords } from './words';

const BOT_OFFER_SECONDS = 10;
/** Time to see who the rival is. */
const FACE_OFF_MS = 1500;

export function ModeLine({ mode }: { mode: Mode }): ReactNode {
  const { modes } = useCommonWords();
  const { rules } = usePlayWords();
  return (
    <p>
      <strong>{modes[mode]}.</strong> {rules[mode]}
    </p>
  );
}

export function Searching({ sitting }: { sitting: Sitting }): ReactNode {
  const words = usePlayWords();
  const { cancel } = useCommonWords();
  const user = useUser();
  const { wish, since, isRequeued, ticket, match } = sitting;
  const seconds = Math.max(0, Math.floor((useNow() - since) / 1000));
  const mode = wish.kind === 'join' ? ticket?.mode : wish.mode;
  const queue = wish.kind === 'queue' && !match.state?.roundNumber ? wish : null;
  const title = queue ? (queue.group ? words.searchingGroup : words.searching) : words.connecting;
  return (
    <div className="scene">
      <Title text={title}>
        {title} <Dots />
      </Title>
      <Matchup
        sides={{ you: user && { ...user, isBot: false } }}
        notes={{
          rival: (
            <span className="waited" role="timer" aria-label={words.waited}>
              {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, '0')}
            </span>
          ),
        }}
      />
      {mode && <ModeLine mode={mode} />}
      <div className="stack" aria-live="polite">
        {isRequeued && <p className="muted">{words.requeued}</p>}
        {queue && seconds >= BOT_OFFER_SECONDS && (
          <div className="card stack offer">
            <h2>{words.botOffer}</h2>
            <div className="bot-levels">
              {BOT_LEVELS.map((bot) => (
                <Button key={bot} look="primary" onClick={() => seat.take({ ...queue, kind: 'bot', bot })}>
                  <BotFace level={bot} />
                  {words.levels[bot]}
                </Button>
              ))}
            </div>
          </div>
        )}
      </div>
      <Button className="alone" onClick={() => seat.leave()}>
        {cancel}
      </Button>
      {queue?.group && <Standings code={queue.group} />}
    </div>
  );
}

export function FaceOff({
  sitting,
  mode,
  sides,
}: {
  sitting: Sitting;
  mode: Mode;
  sides: LiveSides;
}): ReactNode {
  const words = usePlayWords();
  const { cancel } = useCommonWords();
  const { you, rival } = sides;
  // Nobody is made ready while they are in another app.
  const mayBeReady = useIsVisible() && sitting.link === 'live' && rival.connected && !you.ready;
  const phase = sitting.match.state?.phase;
  useEffect(() => {
    if (!mayBeReady) return;
    const timer = setTimeout(() => seat.ready(), FACE_OFF_MS);
    return () => clearTimeout(timer);
  }, [mayBeReady, phase]);
  const isWaiting = !rival.connected || (you.ready && !rival.ready);
  return (
    <div className="scene">
      <Title text={words.found} />
      <Matchup sides={sides} moods={{ rival: rival.connected ? 'keen' : 'asleep' }} />
      <ModeLine mode={mode} />
      <p className="cue" role="status">
        {isWaiting ? words.waitingFor(rival.username) : words.getReady} <Dots />
      </p>
      <Button className="alone" look="quiet" onClick={() => seat.leave()}>
        {cancel}
      </Button>
    </div>
  );
}
