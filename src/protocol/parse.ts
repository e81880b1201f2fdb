import type { z } from 'zod';
import { Refusal } from './errors';

/** The first problem, as one line that names the field. */
export function describeProblem(error: z.ZodError): string {
  const [issue] = error.issues;
  if (!issue) return 'Invalid input';
  return issue.path.length > 0 ? `${issue.path.join('.')}: ${issue.message}` : issue.message;
}

function hasLengthField(input: unknown): boolean {
  const values = [input];
  for (const value of values) {
    if (typeof value !== 'object' || value === null) continue;
    if (Object.keys(value).includes('length')) return true;
    values.push(...(Object.values(value) as unknown[]));
  }
  return false;
}

export function parse<Shape extends z.ZodType>(shape: Shape, input: unknown): z.output<Shape> {
  let parsed: z.ZodSafeParseResult<z.output<Shape>>;
  try {
    parsed = shape.safeParse(input);
  } catch (error) {
    // zod compares the `length` of a value of the wrong type too, which throws if that is an odd object.
    if (!hasLengthField(input)) throw error;
    throw new Refusal('VALIDATION_ERROR', 'An object was sent in place of text or a list');
  }
  if (!parsed.success) throw new Refusal('VALIDATION_ERROR', describeProblem(parsed.error));
  return parsed.data;
}
