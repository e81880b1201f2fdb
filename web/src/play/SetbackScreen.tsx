import { useState, type ReactNode } from 'react';
import { useUser } from '../api';
import { reasonOf, statusOf } from '../api/request';
import { Standings } from '../groups/Standings';
import { useCommonWords } from '../i18n/common';
import { useErrorText } from '../i18n/errors';
import { Avatar } from '../ui/Avatar';
import { Button } from '../ui/Button';
import { Title } from '../ui/Title';
import { seat } from './seat';
import type { Setback, Sitting } from './sitting';
import { InviteSetup } from './Setup';
import { usePlayWords } from './words';

interface Props {
  sitting: Sitting;
  setback: Exclude<Setback, { kind: 'MISSED' }>;
}

interface Telling {
  title: string;
  text?: string;
  wayOn?: [label: string, onClick: () => void];
}

/** Why there is no match, and the way on from here. */
export function SetbackScreen({ sitting, setback }: Props): ReactNode {
  const words = usePlayWords();
  const { home, retry } = useCommonWords();
  const errorText = useErrorText();
  const user = useUser();
  const [isInviting, setInviting] = useState(false);
  const { wish, ticket } = sitting;
  const newRoom: Telling['wayOn'] = [words.newRoom, () => setInviting(true)];
  const expired = { title: words.expired, text: words.expiredText, wayOn: newRoom };

  function tell(): Telling {
    switch (setback.kind) {
      case 'EXPIRED':
        return expired;
      case 'HOST_LEFT':
        return { title: words.hostLeft, wayOn: newRoom };
      case 'REPLACED':
        return {
          title: words.replaced,
          text: words.replacedText,
          wayOn: [words.playHere, () => seat.reconnect()],
        };
      case 'REFUSED': {
        const status = statusOf(setback.error) ?? 500;
        if (wish.kind === 'join' && (status === 404 || status === 400)) return expired;
        const told = { title: words.refused, text: errorText(setback.error) };
        if (reasonOf(setback.error) === 'ROOM_FULL') return { ...told, wayOn: newRoom };
        return status < 429 ? told : { ...told, wayOn: [retry, () => seat.take(wish)] };
      }
    }
  }

  const { title, text, wayOn } = tell();
  const group = 'group' in wish ? wish.group : undefined;
  return (
    <div className="scene">
      <span className="mascot">
        <Avatar player={{ id: user?.id ?? '' }} corner="you" mood="asleep" />
      </span>
      <Title text={title} />
      {text && <p>{text}</p>}
      <div className="row centred">
        {wayOn && (
          <Button look="primary" onClick={wayOn[1]}>
            {wayOn[0]}
          </Button>
        )}
        <Button onClick={() => seat.leave()}>{home}</Button>
      </div>
      {group && <Standings code={group} />}
      {isInviting && <InviteSetup mode={ticket?.mode} onClose={() => setInviting(false)} />}
    </div>
  );
}
