import type { ReactNode } from 'react';
import { SITE_REFUSALS, type OpenWidget } from '../../../src/protocol/widget';
import type { Mode } from '../../../src/rules/modes/mode';
import { session } from '../api';
import { reasonOf } from '../api/request';
import { chooseLang, useLang } from '../i18n';
import { useStore } from '../lib/store';
import { CodeBox, Lobby } from '../play/Lobby';
import type { MatchEnd } from '../play/match-view';
import { PlayFlow } from '../play/PlayFlow';
import { seat } from '../play/seat';
import { useResume } from '../play/use-seat-watch';
import { useShellWords } from '../shell/words';
import { Button } from '../ui/Button';
import { Title } from '../ui/Title';
import { Closed } from './Closed';
import { useWidgetWords } from './words';

function outcomeOf({ winnerId, result }: MatchEnd, userId: string): string {
  if (winnerId) return winnerId === userId ? 'WIN' : 'LOSS';
  return result === 'DRAW' ? 'DRAW' : 'ABORTED';
}

function tellHost(hostOrigin: string | null, end: MatchEnd, mode: Mode): void {
  const userId = session.user.get()?.id;
  if (!hostOrigin || !userId) return;
  const correctAnswers = end.stats[userId]?.correctAnswers ?? 0;
  const detail = { matchId: end.matchId, mode, outcome: outcomeOf(end, userId), correctAnswers };
  parent.postMessage({ type: 'versus:match-end', detail }, hostOrigin);
}

export function Widget({ name, modes, hostOrigin }: OpenWidget): ReactNode {
  const setback = useStore(seat.sitting)?.setback;
  // The site was changed, or ran out, after this page was loaded.
  const refusal = SITE_REFUSALS.find(
    (known) => setback?.kind === 'REFUSED' && reasonOf(setback.error) === known,
  );
  if (refusal) return <Closed refusal={refusal} />;
  return (
    <PlayFlow modes={modes} onMatchEnd={(end, mode) => tellHost(hostOrigin, end, mode)}>
      <Menu name={name} />
    </PlayFlow>
  );
}

function Menu({ name }: { name: string }): ReactNode {
  const words = useWidgetWords();
  const shell = useShellWords();
  const otherLang = useLang() === 'en' ? 'es' : 'en';
  useResume();
  return (
    <main className="page widget">
      <header>
        <div>
          <Title text={name} />
          <p>{words.tagline}</p>
        </div>
        <Button small lang={otherLang} onClick={() => chooseLang(otherLang)}>
          {shell.otherLang}
        </Button>
      </header>
      <Lobby />
      <CodeBox onCode={(roomCode) => seat.take({ kind: 'join', roomCode })} />
    </main>
  );
}
