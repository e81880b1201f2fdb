import express, { type Request, type RequestHandler, type Response } from 'express';
import { bodyTooLarge } from './errors';

const MAX_BODY_BYTES = 16 * 1024;

/** Whatever the content type says, so that `curl -d` works without a header. */
const anyType = (): boolean => true;
const parseJson = express.json({ limit: MAX_BODY_BYTES, type: anyType });

/** Express's parsers refuse a large body too, but only once all of it has arrived. */
function readWithin(
  limit: number,
  parser: RequestHandler,
  request: Request,
  response: Response,
): Promise<void> {
  return new Promise((resolve, reject) => {
    if (Number(request.headers['content-length']) > limit) throw bodyTooLarge(limit);
    void parser(request, response, (error?: unknown) => (error instanceof Error ? reject(error) : resolve()));
    let received = 0;
    request.on('data', function count(chunk: Buffer) {
      received += chunk.length;
      if (received <= limit) return;
      request.off('data', count);
      reject(bodyTooLarge(limit));
    });
  });
}

/** Leaves the result in `request.body`. */
export function readJson(request: Request, response: Response): Promise<void> {
  return readWithin(MAX_BODY_BYTES, parseJson, request, response);
}

export async function readFile(request: Request, response: Response, limit: number): Promise<Buffer> {
  await readWithin(limit, express.raw({ limit, type: anyType }), request, response);
  return (request.body as Buffer | undefined) ?? Buffer.alloc(0);
}
