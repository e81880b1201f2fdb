import { Client, type Room } from 'colyseus.js';
import type { Reservation } from '../../../src/protocol/endpoints/matches';
import type { ClientMessages, ServerMessage, StateSnapshot } from '../../../src/protocol/messages';
import { unreachable } from '../api/request';

export interface LineEvents {
  onMessage: (message: ServerMessage) => void;
  onState: (state: StateSnapshot) => void;
  onClose: (code: number) => void;
}

/** One socket to a room. */
export interface Line {
  send<Type extends keyof ClientMessages>(type: Type, payload?: ClientMessages[Type]): void;
  close(): void;
}

const PATIENCE_MS = 10_000;

export function openLine(reservation: Reservation, events: LineEvents): Promise<Line> {
  return new Promise((resolve, reject) => {
    let isLate = false;
    const giveUp = (): void => {
      isLate = true;
      reject(unreachable());
    };
    const timer = setTimeout(giveUp, PATIENCE_MS);
    new Client(location.origin)
      .consumeSeatReservation<{ toJSON(): StateSnapshot }>(reservation)
      .then((room) => (isLate ? room.connection.close() : resolve(listen(room, events))), giveUp)
      .finally(() => clearTimeout(timer));
  });
}

function listen(room: Room<{ toJSON(): StateSnapshot }>, events: LineEvents): Line {
  room.onMessage('*', (_type, message) => events.onMessage(message as ServerMessage));
  room.onStateChange((state) => events.onState(state.toJSON()));
  room.onLeave(events.onClose);
  return {
    send: (type, payload) => room.connection.isOpen && room.send(type, payload),
    close: () => room.connection.close(),
  };
}
