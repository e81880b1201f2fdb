import { useEffect, useSyncExternalStore } from 'react';
import { seat } from './seat';

/** A phone cuts the sockets of a page that has been out of sight for a while, and does not say so. */
const LONG_ABSENCE_MS = 5000;

function watchVisibility(listener: () => void): () => void {
  document.addEventListener('visibilitychange', listener);
  return () => document.removeEventListener('visibilitychange', listener);
}

export function useIsVisible(): boolean {
  return useSyncExternalStore(watchVisibility, () => !document.hidden);
}

/** Reconnects when the browser hints that the socket is dead, which is long before the socket says so. */
export function useSeatWatch(): void {
  useEffect(() => {
    let hiddenAt = Date.now();
    const watching = new AbortController();
    const { signal } = watching;
    const onVisibility = (): void => {
      if (document.hidden) hiddenAt = Date.now();
      else if (Date.now() - hiddenAt > LONG_ABSENCE_MS) seat.reconnect({ quietly: true });
    };
    document.addEventListener('visibilitychange', onVisibility, { signal });
    for (const type of ['offline', 'online']) {
      addEventListener(type, () => seat.reconnect({ quietly: true }), { signal });
    }
    return () => watching.abort();
  }, []);
}

/** For a page's menu: takes the player back to a seat that they held before the page was loaded. */
export function useResume(): void {
  useEffect(() => void seat.resume(), []);
}
