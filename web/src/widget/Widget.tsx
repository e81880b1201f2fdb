import type { ReactNode } from 'react';
import { SITE_REFUSALS, type OpenWidget } from '../../../src/protocol/widget';
import { reasonOf } from '../api/request';
import { chooseLang, useLang } from '../i18n';
import { useStore } from '../lib/store';
import { CodeBox, Lobby } from '../play/Lobby';
import { PlayFlow } from '../play/PlayFlow';
import { seat } from '../play/seat';
import { useResume } from '../play/use-seat-watch';
import { useShellWords } from '../shell/words';
import { Button } from '../ui/Button';
import { Title } from '../ui/Title';
import { Closed } from './Closed';
import { tellMatchEnd } from './host-page';
import { useWidgetWords } from './words';

export function Widget({ name, modes, hostOrigin }: OpenWidget): ReactNode {
  const setback = useStore(seat.sitting)?.setback;
  // The site was changed, or ran out, after this page was loaded.
  const refusal = SITE_REFUSALS.find(
    (known) => setback?.kind === 'REFUSED' && reasonOf(setback.error) === known,
  );
  if (refusal) return <Closed refusal={refusal} />;
  return (
    <PlayFlow modes={modes} onMatchEnd={(end, mode) => hostOrigin && tellMatchEnd(hostOrigin, end, mode)}>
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
