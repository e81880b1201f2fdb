import { DuelRoom } from './DuelRoom';

export class BinaryDuelRoom extends DuelRoom {
  readonly mode = 'BINARY_DUEL';
}
