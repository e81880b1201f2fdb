import type { ReactNode } from 'react';
import type { ManagedQuestion } from '../../../src/protocol/endpoints/questions';
import { useFormat } from '../i18n/format';
import { Icon } from '../ui/Icon';
import { useAdminWords } from './words';

type Answered = Pick<ManagedQuestion, 'options' | 'correctValue' | 'unit' | 'tolerancePercent'>;

/** A question's options with the right one marked, or its true value. */
export function Answers({ question }: { question: Answered }): ReactNode {
  const { rightAnswer } = useAdminWords();
  const format = useFormat();
  const { options, correctValue, unit, tolerancePercent } = question;
  const figure = correctValue === undefined ? [] : [`${format.number(correctValue)} ${unit ?? ''}`];
  const answers = options ?? figure.map((text) => ({ text, isCorrect: true }));
  return (
    <p className="answers">
      {answers.map(({ text, isCorrect }) => (
        <span key={text} className={isCorrect ? 'right-answer' : undefined}>
          {isCorrect && <Icon name="check" />}
          {isCorrect && <span className="visually-hidden">{rightAnswer}: </span>}
          {text}
        </span>
      ))}
      {tolerancePercent !== undefined && <span>± {format.percent(tolerancePercent)}</span>}
    </p>
  );
}
