import type { Bus } from '../../cluster/cluster';
import type { ServerMessage, StateSnapshot, StreamEvent } from '../../protocol/messages';
import type { DuelState } from '../schema/DuelState';
import type { Connection } from '../seat';

/** How often the process that serves a stream vouches for it. */
export const STREAM_HEARTBEAT_MS = 5000;

/** The bus may lose an item, so they are numbered from 1. One with no event is a heartbeat. */
export interface StreamItem {
  number: number;
  event?: StreamEvent;
}

export const streamChannel = (streamId: string): string => `stream:${streamId}`;

/** The room's end of an event stream. The other end may be in another process, so it goes by the bus. */
export class StreamConnection implements Connection {
  private shownState = '';
  private itemsSent = 0;
  private readonly watchdog: NodeJS.Timeout;

  constructor(
    readonly id: string,
    readonly seenRound: number | undefined,
    private readonly bus: Bus,
    onSilence: () => void,
  ) {
    this.watchdog = setTimeout(onSilence, 3 * STREAM_HEARTBEAT_MS);
  }

  heard(): void {
    this.watchdog.refresh();
    this.publish();
  }

  send(message: ServerMessage): void {
    this.publish(message);
  }

  showState(state: DuelState): void {
    const snapshot = state.toJSON() as StateSnapshot;
    const shown = JSON.stringify(snapshot);
    if (shown === this.shownState) return;
    this.shownState = shown;
    this.publish({ type: 'STATE', ...snapshot, serverNow: Date.now() });
  }

  close(code: number): void {
    clearTimeout(this.watchdog);
    this.publish({ type: 'CLOSED', code });
  }

  private publish(event?: StreamEvent): void {
    void this.bus.publish(streamChannel(this.id), { number: ++this.itemsSent, event } satisfies StreamItem);
  }
}
