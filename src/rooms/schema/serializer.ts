import { SchemaSerializer } from '@colyseus/core';
import { Encoder } from '@colyseus/schema';
import type { DuelState } from './DuelState';

// Each room has two such buffers, of 8 KB by default. A duel's whole state is under 500 bytes.
Encoder.BUFFER_SIZE = 1024;

let handshake: Buffer | undefined;

/** Colyseus describes the state's classes anew for each room. All rooms have the same ones. */
export class DuelSerializer extends SchemaSerializer<DuelState> {
  override handshake(): Buffer {
    return (handshake ??= Buffer.from(super.handshake()));
  }
}
