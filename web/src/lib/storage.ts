/** JSON values that outlast a reload and are shared between tabs. */
export interface Shelf {
  read<Value>(key: string): Value | null;
  write(key: string, value: unknown): void;
}

/** What the browser refused to store, as it does in a frame on another site, lasts as long as the page. */
const unstored = new Map<string, unknown>();

export const shelf: Shelf = {
  read<Value>(key: string): Value | null {
    if (unstored.has(key)) return unstored.get(key) as Value | null;
    try {
      return JSON.parse(localStorage.getItem(`versus.${key}`) ?? 'null') as Value | null;
    } catch {
      return null;
    }
  },
  write(key: string, value: unknown): void {
    try {
      localStorage.setItem(`versus.${key}`, JSON.stringify(value));
      unstored.delete(key);
    } catch {
      unstored.set(key, value);
    }
  },
};
