import { z } from 'zod';
import { ERROR_STATUS, type ErrorCode } from './errors';

/** Apart from `errors.ts`, so that a page can use the codes without loading zod. */
export const errorBody = z
  .object({
    error: z.enum(Object.keys(ERROR_STATUS) as ErrorCode[]),
    message: z.string(),
    status: z.number(),
    reason: z
      .string()
      .optional()
      .describe('Names the cause more finely, for a client to say in its own words'),
    retryAfterSeconds: z.number().optional(),
  })
  .meta({ id: 'Error' });
