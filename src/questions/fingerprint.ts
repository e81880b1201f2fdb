import { hash } from 'node:crypto';
import type { Content } from './content';

function plain(text: string): string {
  return text.toLowerCase().replace(/\s+/g, ' ');
}

/**
 * One for each wording. Two questions with the same fingerprint are copies: they differ at most in
 * letter case, spacing, the order of options, tolerance, notes and the language that they are filed under.
 */
export function fingerprintsOf(content: Content, category: string): string[] {
  return Object.values(content.wordings).map(({ text, options = [], unit }) => {
    const answer =
      content.type === 'NUMERIC'
        ? [content.correctValue, plain(unit ?? '')]
        : [plain(options[content.correctIndex] ?? ''), options.map(plain).sort()];
    return hash('sha256', JSON.stringify([category, plain(text), answer]), 'base64url').slice(0, 22);
  });
}
