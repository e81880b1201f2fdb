/** A duel has two sides, and everything about the players comes in pairs, in that order. */
export type Side = 0 | 1;
export type Pair<T> = readonly [T, T];

export const SIDES: Pair<Side> = [0, 1];

export function otherSide(side: Side): Side {
  return side === 0 ? 1 : 0;
}

export function mapPair<T, U>(pair: Pair<T>, change: (item: T, side: Side) => U): Pair<U> {
  return [change(pair[0], 0), change(pair[1], 1)];
}
