export type Key = { type: 'character' | 'scale'; text: string } | { type: 'erase' | 'sign' };

/** What a key makes of the typed text. A scale such as "million" stays at the end, and is erased whole. */
export function press(typed: string, key: Key): string {
  const scaleAt = typed.search(/\s*\p{L}|$/u);
  const [digits, scale] = [typed.slice(0, scaleAt), typed.slice(scaleAt)];
  switch (key.type) {
    case 'character':
      return digits + key.text + scale;
    case 'scale':
      if (scale.trim() === key.text) return digits;
      return `${/\d/.test(digits) ? digits : `${digits}1`} ${key.text}`;
    case 'erase':
      return scale ? digits : digits.slice(0, -1);
    case 'sign':
      return typed.startsWith('-') ? typed.slice(1) : `-${typed}`;
  }
}
