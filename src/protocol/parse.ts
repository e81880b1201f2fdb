import type { z } from 'zod';
import { Refusal } from './errors';

/** The first problem, as one line that names the field. */
export function describeProblem(error: z.ZodError): string {
  const [issue] = error.issues;
  if (!issue) return 'Invalid input';
  return issue.path.length > 0 ? `${issue.path.join('.')}: ${issue.message}` : issue.message;
}

export function parse<Shape extends z.ZodType>(shape: Shape, input: unknown): z.output<Shape> {
  const parsed = shape.safeParse(input);
  if (!parsed.success) throw new Refusal('VALIDATION_ERROR', describeProblem(parsed.error));
  return parsed.data;
}
