/** Transaction options for reads that must be of the same moment, such as a page and its total. */
export const ONE_SNAPSHOT = { isolationLevel: 'RepeatableRead' } as const;
