import { Protocol } from '@colyseus/core';
import { Decoder, ExtData } from '@msgpack/msgpack';
import { Refusal } from '../../protocol/errors';
import { parse } from '../../protocol/parse';
import { answerPayload } from '../../protocol/question';
import type { PlayerMessage } from '../player-message';

/** MessagePack extensions that colyseus.js writes: `undefined`, and an object as its keys and then its values. */
const UNDEFINED = 0x00;
const RECORD = 0x72;

// Colyseus's own decoder believes declared lengths: 40 bytes can make it take 2 GB and stall every room.
const decoder = new Decoder({ maxArrayLength: 32, maxMapLength: 32 });

const invalid = (message: string): Refusal => new Refusal('VALIDATION_ERROR', message);
const isExtension = (value: unknown, type: number): boolean =>
  value instanceof ExtData && value.type === type;

/** Reads what `room.send(type, payload)` put in a socket frame. */
export function readFrame(frame: Buffer): PlayerMessage {
  const [type, ...parts] = decode(frame);
  if (type === 'answer') return { type, payload: parse(answerPayload, payloadOf(parts)) };
  if (type === 'ready' || type === 'leave' || type === 'rematch') return { type };
  throw invalid('Unknown message. There are ready, answer, leave and rematch.');
}

function decode(frame: Buffer): unknown[] {
  if (frame[0] !== Number(Protocol.ROOM_DATA)) throw invalid('Messages are sent with room.send');
  try {
    return [...decoder.decodeMulti(frame.subarray(1))];
  } catch {
    throw invalid('The message could not be read');
  }
}

function payloadOf([first, keys, ...values]: unknown[]): unknown {
  if (!isExtension(first, RECORD)) return first;
  if (
    !Array.isArray(keys) ||
    keys.length !== values.length ||
    !keys.every((key) => typeof key === 'string')
  ) {
    throw invalid('An answer is one flat object');
  }
  const entries = keys.map((key, index) => [key, values[index]] as const);
  return Object.fromEntries(entries.filter(([, value]) => !isExtension(value, UNDEFINED)));
}
