import type { Stage } from './stage';

const nothing = (): void => undefined;

/** A stopping server's last moments: the log is being written, and nothing may be added to it. */
export const FROZEN: Stage = {
  begin: nothing,
  connected: nothing,
  dropped: nothing,
  leave: nothing,
  abort: nothing,
};
