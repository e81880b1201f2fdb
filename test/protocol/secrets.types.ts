// Compiled by exports.test.ts, and never run. An expected error that does not come fails it.
import type { QuestionView, ServerMessage } from '../../src/protocol';
import { viewOf, type Question } from '../../src/protocol/question';

declare const question: Question;
declare const opening: Omit<ServerMessage<'QUESTION'>, 'question'>;
declare function show(view: QuestionView): void;
declare function send(message: ServerMessage): void;

const view = viewOf(question, 'en');
show(view);
send({ ...opening, question: view });

// Through variables, since TypeScript lets those have fields that an object literal may not.
const withValue = { ...view, correctValue: 7 };
const withOption = { ...view, correctOptionId: 'a' };
const withExplanations = { ...view, wordings: question.wordings };

// @ts-expect-error A dealt question holds its answer.
show(question);
// @ts-expect-error A view has no place for the true value.
show(withValue);
// @ts-expect-error Nor for the right option.
show(withOption);
// @ts-expect-error Nor for the explanations, which give it away.
show(withExplanations);
// @ts-expect-error Nor has a message that carries one.
send({ ...opening, question: withValue });
