import { matchMaker, Room } from '@colyseus/core';
import type { Context } from '../../context';
import type { DuelRoom } from '../DuelRoom';
import { roomUnreachable } from './ask';
import type { Directory, Index, RoomAddress } from './directory';
import type { Recovery } from './recovery';

/** Looks rooms up in the directory, and sees to the entries of rooms that are gone. */
export class RoomFinder {
  constructor(
    private readonly context: Context,
    private readonly directory: Directory,
    private readonly recovery: Recovery,
  ) {}

  /** The id of a running room, or null. */
  async find(index: Exclude<Index, 'seat'>, name: string): Promise<string | null> {
    const address = await this.directory.find(index, name);
    return address && (await this.isRunning(address)) ? address.roomId : null;
  }

  /** The room of the user's seat. If its process has died, the match is adopted first. */
  async findSeat(userId: string): Promise<string | null> {
    const known = await this.directory.find('seat', userId);
    if (!known || (await this.isRunning(known))) return known?.roomId ?? null;
    await this.recovery.sweep();
    const adopted = await this.directory.find('seat', userId);
    if (adopted && (await this.isRunning(adopted))) return adopted.roomId;
    // Another process may be half-way through adopting it.
    if (await this.hasUnfinishedMatch(userId)) throw roomUnreachable();
    await this.directory.forget('seat', userId, known);
    return null;
  }

  async exists(roomId: string): Promise<boolean> {
    // Colyseus keeps its rooms in a plain object, where a name such as "constructor" finds something.
    if (matchMaker.getLocalRoomById(roomId) instanceof Room) return true;
    return this.context.cluster.redis !== null && matchMaker.driver.has(roomId);
  }

  private async hasUnfinishedMatch(userId: string): Promise<boolean> {
    return (await this.context.database.client.matchPlayer.count({ where: { userId, active: true } })) > 0;
  }

  private async isRunning({ processId, roomId }: RoomAddress): Promise<boolean> {
    const { cluster } = this.context;
    if (processId === cluster.processId)
      return (matchMaker.getLocalRoomById(roomId) as DuelRoom | undefined)?.isOpen ?? false;
    return (await cluster.isAlive(processId)) && (await matchMaker.driver.has(roomId));
  }
}
