import { DuelRoom } from './DuelRoom';

export class PrecisionDuelRoom extends DuelRoom {
  readonly mode = 'PRECISION_DUEL';
}
