import { useState, type ReactNode } from 'react';
import type { ManagedQuestion, QuestionInput } from '../../../../src/protocol/endpoints/questions';
import { LANGS } from '../../../../src/protocol/langs';
import { readTypedNumber } from '../../../../src/protocol/typed-number';
import { DEFAULT_TOLERANCE_PERCENT, QUESTION_TYPES } from '../../../../src/rules/answers';
import { api } from '../../api';
import { useAction } from '../../api/hooks';
import { useLang } from '../../i18n';
import { useCommonWords } from '../../i18n/common';
import { useFormat } from '../../i18n/format';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { Failure, Notice } from '../../ui/feedback';
import { Choice, Field, Form, type FormValues } from '../../ui/fields';
import { CategoryInput } from '../CategoryFields';
import { TextArea } from '../parts';
import type { CategoryList } from '../use-categories';
import { LANG_NAMES, useAdminWords } from '../words';
import { readFigure, readOptions, type Problem } from './read-form';
import { useQuestionWords } from './words';

interface Props {
  /** Without one, a question is added. */
  question?: ManagedQuestion;
  categories: CategoryList;
  onSaved: () => void;
  onClose: () => void;
}

export function QuestionDialog({ question, categories, onSaved, onClose }: Props): ReactNode {
  const words = useQuestionWords();
  const { language } = useAdminWords();
  const common = useCommonWords();
  const pageLang = useLang();
  const [type, setType] = useState(question?.type ?? 'BINARY');
  const [lang, setLang] = useState(question?.lang ?? pageLang);
  const [problem, setProblem] = useState<Problem>();
  const save = useAction(async (body: QuestionInput) => {
    if (question) await api('PUT /admin/questions/:id', { params: { id: question.id }, body });
    else await api('POST /admin/questions', { body });
    onSaved();
  });

  function submit(values: FormValues): void {
    const answer = type === 'BINARY' ? readOptions(values, question) : readFigure(values, pageLang);
    if (typeof answer === 'string') return setProblem(answer);
    setProblem(undefined);
    save.run({
      ...answer,
      lang,
      text: values('text'),
      category: values('category'),
      explanation: values('explanation') || null,
      source: values('source') || null,
    });
  }

  return (
    <Dialog title={question ? words.editTitle : words.add} onClose={onClose}>
      <Form className="stack roomy" onSubmit={submit}>
        <TextArea
          label={words.question}
          name="text"
          required
          maxLength={1000}
          defaultValue={question?.text}
        />
        <div className="pair">
          <Choice
            label={words.type}
            options={QUESTION_TYPES}
            names={words.types}
            value={type}
            onChange={setType}
          />
          {question?.langs.length !== LANGS.length && (
            <Choice label={language} options={LANGS} names={LANG_NAMES} value={lang} onChange={setLang} />
          )}
        </div>
        {type === 'BINARY' ? <OptionFields question={question} /> : <FigureFields question={question} />}
        <div className="pair">
          <CategoryInput
            among={categories.all}
            name="category"
            required
            defaultValue={question && categories.nameOf(question.category)}
          />
          <Field label={words.source} name="source" maxLength={300} defaultValue={question?.source ?? ''} />
        </div>
        <TextArea
          label={words.explanation}
          name="explanation"
          maxLength={1000}
          defaultValue={question?.explanation ?? ''}
        />
        {question?.langs.length === LANGS.length && <p className="muted">{words.translated}</p>}
        {problem ? <Notice tone="error">{words[problem]}</Notice> : <Failure error={save.error} />}
        <Button look="primary" type="submit" busy={save.busy}>
          {common.save}
        </Button>
      </Form>
    </Dialog>
  );
}

function OptionFields({ question }: Pick<Props, 'question'>): ReactNode {
  const words = useQuestionWords();
  const { rightAnswer } = useAdminWords();
  const textOf = (areRight: boolean): string | undefined =>
    question?.options?.flatMap(({ text, isCorrect }) => (isCorrect === areRight ? [text] : [])).join('\n');
  return (
    <div className="pair">
      <Field label={rightAnswer} name="right" required maxLength={300} defaultValue={textOf(true)} />
      <TextArea
        label={words.wrongAnswers}
        hint={words.wrongHint}
        name="wrong"
        required
        defaultValue={textOf(false)}
      />
    </div>
  );
}

function FigureFields({ question }: Pick<Props, 'question'>): ReactNode {
  const words = useQuestionWords();
  const { rightAnswer } = useAdminWords();
  const format = useFormat();
  const [typed, setTyped] = useState(question?.correctValue ? format.number(question.correctValue) : '');
  const value = readTypedNumber(typed, useLang());
  return (
    <div className="pair">
      <Field
        label={rightAnswer}
        hint={value === null ? undefined : words.understood(format.number(value))}
        name="value"
        required
        autoComplete="off"
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
      />
      <div className="halves">
        <Field label={words.unit} name="unit" maxLength={60} defaultValue={question?.unit ?? ''} />
        <Field
          label={words.tolerance}
          name="tolerance"
          required
          inputMode="decimal"
          defaultValue={format.number(question?.tolerancePercent ?? DEFAULT_TOLERANCE_PERCENT)}
        />
      </div>
    </div>
  );
}
