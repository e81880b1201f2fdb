/** Gives a number from 0 up to, but not including, 1. The rules never make their own. */
export type Random = () => number;
