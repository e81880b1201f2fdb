import { promisify } from 'node:util';
import express, { type Request, type Response } from 'express';
import { bodyTooLarge } from './errors';

export const MAX_BODY_BYTES = 16 * 1024;

/** Whatever the content type says, so that `curl -d` works without a header. */
const anyType = (): boolean => true;
const parseJson = promisify(express.json({ limit: MAX_BODY_BYTES, type: anyType }));

/** Express's parsers would refuse it too, but only once all of it had arrived. */
function refuseIfAnnouncedOver(limit: number, request: Request): void {
  if (Number(request.headers['content-length']) > limit) throw bodyTooLarge(limit);
}

/** Leaves the result in `request.body`. */
export async function readJson(request: Request, response: Response): Promise<void> {
  refuseIfAnnouncedOver(MAX_BODY_BYTES, request);
  await parseJson(request, response);
}

export async function readFile(request: Request, response: Response, limit: number): Promise<Buffer> {
  refuseIfAnnouncedOver(limit, request);
  await promisify(express.raw({ limit, type: anyType }))(request, response);
  return (request.body as Buffer | undefined) ?? Buffer.alloc(0);
}
