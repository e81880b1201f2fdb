import type { Endpoints } from '../endpoint';

export const siteEndpoints = {} as const satisfies Endpoints;
