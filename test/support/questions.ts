import type { ApiClient } from './api';
import type { Strategy } from './players';

export const TRUE_VALUE = 100;

/** Questions whose answers the tests know: the option "right", or 100. */
export async function addKnownQuestions(server: ApiClient, { count = 16, category = 'known' } = {}) {
  const admin = await server.admin();
  const options = [
    { text: 'right', isCorrect: true },
    { text: 'wrong', isCorrect: false },
  ];
  for (let index = 1; index <= count; index++) {
    const common = { text: `Question ${index} of ${category}`, category };
    await server.ok('POST admin/questions', admin, { ...common, type: 'BINARY', options });
    await server.ok('POST admin/questions', admin, { ...common, type: 'NUMERIC', correctValue: TRUE_VALUE });
  }
}

const choose = (question: any, text: string) =>
  question.options.find((option: any) => option.text === text).id;

export const right = (question: any) => (question.type === 'BINARY' ? choose(question, 'right') : TRUE_VALUE);
export const wrong = (question: any) =>
  question.type === 'BINARY' ? choose(question, 'wrong') : 3 * TRUE_VALUE;
export const silent: Strategy = () => null;
