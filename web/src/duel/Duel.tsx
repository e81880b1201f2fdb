import { useState, type ReactNode } from 'react';
import type { Ticket } from '../../../src/protocol/endpoints/matches';
import { Refusal } from '../../../src/protocol/errors';
import { currentRules } from '../../../src/rules/rulebook';
import { useCommonWords } from '../i18n/common';
import { useHasPassed } from '../lib/time';
import { onPageClock, type MatchView } from '../play/match-view';
import { seat } from '../play/seat';
import type { Sitting } from '../play/sitting';
import { CORNERS, type Corner, type LiveSides } from '../play/sides';
import type { Mood } from '../ui/Avatar';
import { Button, Dots } from '../ui/Button';
import { Confirm } from '../ui/Dialog';
import { Failure, Notice } from '../ui/feedback';
import { Icon } from '../ui/Icon';
import { Title } from '../ui/Title';
import { Ask } from './Ask';
import { Countdown, HudCorner, IdleDial, useSecondsUntil } from './Hud';
import { Result } from './Result';
import { Reveal } from './Reveal';
import { useDuelWords } from './words';

/** The end follows the last round at once, so the page itself leaves time to see that round. */
const LAST_REVEAL_MS = 4000;

export interface DuelProps {
  sitting: Sitting;
  ticket: Ticket;
  sides: LiveSides;
}

export function Duel(props: DuelProps): ReactNode {
  const { sitting, ticket, sides } = props;
  const { match } = sitting;
  const { open, last, end, revealedAt, state } = match;
  const words = useDuelWords();
  const { modes } = useCommonWords();
  const [isSkipped, setSkipped] = useState(false);
  const [isLeaving, setLeaving] = useState(false);
  const wasSeen = useHasPassed(revealedAt === null ? null : revealedAt + LAST_REVEAL_MS);
  if (end && (revealedAt === null || wasSeen || isSkipped)) return <Result {...props} end={end} />;

  const rules = currentRules(ticket.mode);
  const isResuming = state?.phase === 'waiting';
  const shown = open || isResuming ? null : last;
  const round = open?.roundNumber ?? shown?.roundNumber ?? state?.roundNumber ?? 1;

  function moodOf(corner: Corner): Mood {
    if (!sides[corner].connected) return 'asleep';
    if (!shown) return 'keen';
    return shown.lifeDeltas[sides[corner].id] ? 'hurt' : 'happy';
  }

  return (
    <div className="duel">
      <div className="hud">
        {CORNERS.map((corner) => (
          <HudCorner
            key={corner}
            corner={corner}
            player={sides[corner]}
            lives={shown?.livesRemaining[sides[corner].id] ?? sides[corner].lives}
            fullLives={rules.lives}
            delta={shown?.lifeDeltas[sides[corner].id]}
            mood={moodOf(corner)}
            status={<Status match={match} corner={corner} sides={sides} />}
          />
        ))}
        {open ? <Countdown {...open} /> : <IdleDial />}
      </div>
      <div className="arena">
        {match.opponentLeft && sides.rival.isBot && !end && <Notice>{words.botTookOver}</Notice>}
        {open && <Ask key={open.question.id} {...open} onAnswer={(answer) => seat.answer(answer)} />}
        {open?.refusal && <Failure error={Refusal.from(open.refusal)} />}
        <p className="visually-hidden" role="status">
          {open && sides.rival.answered && words.rivalAnswered(sides.rival.username)}
        </p>
        {open && open.answer !== null && (
          <p className="cue" role="status">
            {words.lockedWaiting} <Dots />
          </p>
        )}
        {open && open.answer !== null && last && (
          <details className="recap">
            <summary>{words.lastRound}</summary>
            <Reveal mode={ticket.mode} round={last} sides={sides} />
          </details>
        )}
        {shown && (
          <>
            <h1 className="visually-hidden">{words.round(round)}</h1>
            <Reveal mode={ticket.mode} round={shown} sides={sides} />
          </>
        )}
        {isResuming && <Resuming match={match} name={sides.rival.username} />}
        {!open && !isResuming && !end && (
          <p className="muted">
            {state?.phase === 'saving' ? words.saving : words.nextQuestion} <Dots />
          </p>
        )}
        {end && (
          <Button look="primary" className="alone" autoFocus onClick={() => setSkipped(true)}>
            {words.seeResult}
          </Button>
        )}
      </div>
      <footer className="row spread">
        <span className="muted">
          {modes[ticket.mode]} · {words.roundOf(round, rules.maxRounds)}
        </span>
        {!end && (
          <Button look="quiet" small onClick={() => setLeaving(true)}>
            {words.leave}
          </Button>
        )}
      </footer>
      {isLeaving && !end && (
        <Confirm
          title={words.leaveTitle}
          confirm={words.leave}
          onConfirm={() => seat.leave()}
          onClose={() => setLeaving(false)}
        >
          {words.leaveText}
        </Confirm>
      )}
    </div>
  );
}

function Status({ match, corner, sides }: { match: MatchView; corner: Corner; sides: LiveSides }): ReactNode {
  const words = useDuelWords();
  const player = sides[corner];
  const backBy = player.connected ? null : onPageClock(match, player.reconnectDeadline);
  if (backBy !== null && !match.end) return <Away until={backBy} />;
  if (!match.open) return null;
  if (corner === 'you' ? match.open.answer !== null : player.answered) {
    return (
      <span className="tag done">
        <Icon name="check" /> {corner === 'you' ? words.youAnswered : words.answered}
      </span>
    );
  }
  return (
    corner === 'rival' && (
      <>
        {words.thinking} <Dots />
      </>
    )
  );
}

function Away({ until }: { until: number }): ReactNode {
  return <span className="tag">{useDuelWords().away(useSecondsUntil(until))}</span>;
}

function Resuming({ match, name }: { match: MatchView; name: string }): ReactNode {
  const words = useDuelWords();
  const until = onPageClock(match, match.state?.deadline);
  const seconds = useSecondsUntil(until ?? 0);
  return (
    <div className="card stack">
      <Title text={words.resuming} />
      <p>
        {words.resumingText(name)} <Dots />
      </p>
      {until !== null && <p className="muted">{words.secondsLeft(seconds)}</p>}
    </div>
  );
}
