import { useEffect, useId, type ReactNode } from 'react';
import type { QuestionView } from '../../../src/protocol/question';
import type { Given } from '../play/match-view';
import { Icon } from '../ui/Icon';
import { Title } from '../ui/Title';
import { NumberEntry } from './NumberEntry';
import './question.css';

interface Props {
  question: QuestionView;
  /** On the `performance.now()` scale. */
  endsAt: number;
  /** The answer that is locked in. */
  answer: Given | null;
  onAnswer: (answer: Given) => void;
}

const OPTION_KEYS = [
  ['1', 'a', 'arrowleft'],
  ['2', 'b', 'arrowright'],
];

/** An open question, with the means to answer it. */
export function Ask({ question, endsAt, answer, onAnswer }: Props): ReactNode {
  const textId = useId();
  return (
    <>
      <div id={textId} className={`question card ${question.text.length > 110 ? 'long' : ''}`}>
        <span className="tag">{question.categoryName}</span>
        <Title text={question.text} />
      </div>
      {question.type === 'BINARY' ? (
        <Options options={question.options} answer={answer} onAnswer={onAnswer} />
      ) : (
        <NumberEntry
          unit={question.unit}
          endsAt={endsAt}
          locked={typeof answer === 'number' ? answer : null}
          describedBy={textId}
          onAnswer={onAnswer}
        />
      )}
    </>
  );
}

type OptionsProps = Pick<Props, 'answer' | 'onAnswer'> & { options: { id: string; text: string }[] };

function Options({ options, answer, onAnswer }: OptionsProps): ReactNode {
  useEffect(() => {
    if (answer !== null) return;
    const onKey = (event: KeyboardEvent): void => {
      if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
      if (document.querySelector('dialog[open]')) return;
      const option = options[OPTION_KEYS.findIndex((keys) => keys.includes(event.key.toLowerCase()))];
      if (option) onAnswer(option.id);
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, [options, answer, onAnswer]);
  return (
    <div className="options">
      {options.map(({ id, text }, index) => (
        <button
          key={id}
          type="button"
          className="option button"
          aria-pressed={answer === id}
          aria-disabled={answer !== null}
          aria-keyshortcuts={String(index + 1)}
          onClick={() => answer === null && onAnswer(id)}
        >
          <kbd aria-hidden>{answer === id ? <Icon name="lock" /> : index + 1}</kbd>
          <span>{text}</span>
        </button>
      ))}
    </div>
  );
}
