import type { ReactNode } from 'react';
import { MAX_DAMAGE } from '../../../src/rules/modes/closer-wins';
import type { Mode } from '../../../src/rules/modes/mode';
import { useUser } from '../api';
import { useFormat } from '../i18n/format';
import type { RoundResult } from '../play/match-view';
import { CORNERS, type Sides } from '../play/sides';
import { causeOfDamage, type Cause } from './damage';
import { Facts } from './Facts';
import { Picture } from './Picture';
import { useDuelWords } from './words';
import './reveal.css';

interface Props {
  mode: Mode;
  round: RoundResult;
  sides: Sides;
  atLeisure?: boolean;
}

function useCauseText(cause: Cause): string {
  const { why } = useDuelWords();
  const { percent } = useFormat();
  if (cause.kind === 'aim') return why.aim(percent(cause.closer), percent(100 - cause.closer));
  if (cause.kind === 'gap') return why.gap(percent(cause.further), percent(cause.closer));
  return cause.kind === 'capped' ? why.capped(MAX_DAMAGE) : why[cause.kind];
}

/** A closed round: the picture, the damage and its cause, and the facts. */
export function Reveal({ mode, round, sides, atLeisure }: Props): ReactNode {
  const words = useDuelWords();
  const userId = useUser()?.id;
  const guesses = CORNERS.map((corner) => {
    const player = sides[corner];
    const { answerGiven = null, deviation = null } =
      round.answers.find((one) => one.userId === player.id) ?? {};
    const loss = -(round.lifeDeltas[player.id] ?? 0);
    return { corner, player, answerGiven, deviation, loss, isHurt: loss > 0 };
  });
  const cause = useCauseText(causeOfDamage(mode, guesses));
  const [hurt, alsoHurt] = guesses.filter(({ isHurt }) => isHurt);

  function headline(): string {
    if (!hurt) return words.noDamage;
    if (alsoHurt) return words.bothLose(hurt.loss);
    return hurt.player.id === userId
      ? words.youLose(hurt.loss)
      : words.loses(hurt.player.username, hurt.loss);
  }

  const tone = !hurt ? 'even' : hurt.corner === 'you' ? 'taken' : 'dealt';
  return (
    <RevealCard
      {...round}
      guesses={guesses}
      tone={tone}
      headline={headline()}
      cause={cause}
      atLeisure={atLeisure}
    />
  );
}

type CardProps = Parameters<typeof Picture>[0] &
  Omit<Parameters<typeof Facts>[0], 'questionId'> & {
    tone: 'even' | 'taken' | 'dealt';
    headline: string;
    cause: string;
  };

export function RevealCard(props: CardProps): ReactNode {
  const { question, tone, headline, cause } = props;
  return (
    <section className="reveal card">
      <p className="asked">{question.text}</p>
      <Picture {...props} />
      <div className={`blow ${tone}`} role="alert">
        <h2>{headline}</h2>
        <p>{cause}</p>
      </div>
      <Facts key={question.id} {...props} questionId={question.id} />
    </section>
  );
}
