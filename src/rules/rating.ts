import rate from 'glicko2-lite';
import { mapPair, otherSide, type Pair, type Side } from './pair';

export interface Rating {
  readonly rating: number;
  readonly deviation: number;
  readonly volatility: number;
}

export const FIRST_RATING: Rating = { rating: 1500, deviation: 350, volatility: 0.06 };
const TAU = 0.5;
const SETTLED_DEVIATION = 110;

/** Two accounts cannot farm rating from each other. */
export const RATED_MATCHES_A_PAIR_A_DAY = 3;

export function isProvisional({ deviation }: Pick<Rating, 'deviation'>): boolean {
  return deviation > SETTLED_DEVIATION;
}

/** Glicko-2 with one match a period. Both are rated from their values before the match. */
export function rateMatch(before: Pair<Rating>, winner: Side | null): Pair<Rating> {
  return mapPair(before, (own, side) => {
    const rival = before[otherSide(side)];
    const score = winner === null ? 0.5 : Number(winner === side);
    const after = rate(own.rating, own.deviation, own.volatility, [[rival.rating, rival.deviation, score]], {
      tau: TAU,
    });
    return { rating: after.rating, deviation: after.rd, volatility: after.vol };
  });
}
