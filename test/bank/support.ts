import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const committed = readFileSync(join(__dirname, '../../bank/questions.json'), 'utf8');
export const bank = JSON.parse(committed);
export const questions: any[] = bank.questions;
export const binary = questions.filter(({ type }) => type === 'BINARY');
export const numeric = questions.filter(({ type }) => type === 'NUMERIC');

export function ofTemplate(...templates: string[]) {
  const matching = questions.filter(({ template }) => templates.includes(template));
  if (matching.length === 0) throw new Error(`No questions of ${templates.join()}`);
  return matching;
}

export function data(path: string) {
  return JSON.parse(readFileSync(join(__dirname, '../../node_modules', path), 'utf8'));
}
