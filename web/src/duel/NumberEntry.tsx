import { useEffect, useEffectEvent, useId, useRef, useState, type ReactNode } from 'react';
import { readTypedNumber } from '../../../src/protocol/typed-number';
import { isPlayableNumber, roundValue } from '../../../src/rules/numbers';
import { useLang } from '../i18n';
import { useFormat } from '../i18n/format';
import { Button } from '../ui/Button';
import { Form } from '../ui/fields';
import { Icon } from '../ui/Icon';
import { press, type Key } from './keypad';
import { useDuelWords } from './words';

/** Time for an answer to reach the server before the round closes. */
const LAST_CALL_MS = 500;

interface Props {
  unit: string | null;
  endsAt: number;
  locked: number | null;
  /** The id of the question's text. */
  describedBy: string;
  onAnswer: (value: number) => void;
}

export function NumberEntry({ unit, endsAt, locked, describedBy, onAnswer }: Props): ReactNode {
  const words = useDuelWords();
  const lang = useLang();
  const format = useFormat();
  const [typed, setTyped] = useState('');
  const input = useRef<HTMLInputElement>(null);
  const readingId = useId();
  const isOpen = locked === null;
  useEffect(() => {
    if (isOpen) input.current?.focus({ preventScroll: true });
  }, [isOpen]);

  const read = readTypedNumber(typed, lang);
  const value = read !== null && isPlayableNumber(read) ? roundValue(read) : null;
  // No guess does worse than silence, so what is in the box when time runs out is sent.
  const lastCall = useEffectEvent(() => isOpen && value !== null && onAnswer(value));
  useEffect(() => {
    const timer = setTimeout(lastCall, endsAt - LAST_CALL_MS - performance.now());
    return () => clearTimeout(timer);
  }, [endsAt]);

  if (locked !== null) {
    return (
      <p className="locked-number">
        <Icon name="lock" /> {format.number(locked)} <small>{unit}</small>
      </p>
    );
  }

  const problem = read === null ? words.notANumber : words.tooLarge;
  return (
    <Form className="number-entry" onSubmit={() => value !== null && onAnswer(value)}>
      <div className="number-box">
        <input
          ref={input}
          aria-label={words.yourNumber}
          aria-describedby={`${describedBy} ${readingId}`}
          // A phone's own keypad has no minus and no "million", and would cover the question.
          inputMode="none"
          autoComplete="off"
          spellCheck={false}
          placeholder="?"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
        {unit && <span>{unit}</span>}
      </div>
      <Button look="primary" type="submit" aria-disabled={value === null}>
        {words.fire}
      </Button>
      <output id={readingId} className="reading">
        {value === null ? (
          <span className="muted">{typed.trim() ? problem : words.numberHelp}</span>
        ) : (
          <>
            = <strong>{format.number(value)}</strong> {unit}
            {Math.abs(value) >= 1e6 && <span className="muted"> ({format.spoken(value)})</span>}
          </>
        )}
      </output>
      <Keypad onPress={(key) => setTyped((text) => press(text, key))} />
    </Form>
  );
}

function Keypad({ onPress }: { onPress: (key: Key) => void }): ReactNode {
  const words = useDuelWords();
  const mark = useFormat().number(0.5).charAt(1);
  const button = (key: Key, face: ReactNode, label?: string): ReactNode => (
    <button
      key={JSON.stringify(key)}
      type="button"
      className={`key ${key.type}`}
      tabIndex={-1}
      aria-label={label}
      // The focus stays in the box, so that typing and tapping can be mixed.
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => onPress(key)}
    >
      {face}
    </button>
  );
  const digits = (row: string): ReactNode[] =>
    [...row].map((text) => button({ type: 'character', text }, text));
  const scales = words.scales.map((text) => button({ type: 'scale', text }, text));
  return (
    <div className="keypad" role="group" aria-label={words.keypad}>
      {[
        [...digits('123'), button({ type: 'erase' }, <Icon name="erase" />, words.erase)],
        [...digits('456'), scales[0]],
        [...digits('789'), scales[1]],
        [
          button({ type: 'sign' }, '±', words.minus),
          ...digits('0'),
          button({ type: 'character', text: mark }, mark, words.decimalMark),
          scales[2],
        ],
      ].flat()}
    </div>
  );
}
