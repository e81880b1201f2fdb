import type { Site } from '../protocol/endpoints/sites';
import { Refusal } from '../protocol/errors';
import type { ClosedWidget, SiteRefusal } from '../protocol/widget';

const MESSAGES: Record<SiteRefusal, string> = {
  UNKNOWN_SITE: 'No site has this key',
  SITE_NOT_OPEN_YET: "This site's game has not opened yet",
  SITE_EXPIRED: "This site's game has ended",
  WRONG_ORIGIN: 'This origin may not show the game',
  MODE_DISABLED: 'This site does not offer that mode',
};

export function refuse(reason: SiteRefusal): Refusal {
  return new Refusal(reason === 'UNKNOWN_SITE' ? 'NOT_FOUND' : 'FORBIDDEN', MESSAGES[reason], { reason });
}

/** Null from `validFrom` up to, but not including, `validUntil`. */
export function outsideDates({ validFrom, validUntil }: Site): ClosedWidget | null {
  const now = Date.now();
  if (validFrom !== null && now < validFrom) return { refusal: 'SITE_NOT_OPEN_YET', date: validFrom };
  if (validUntil !== null && now >= validUntil) return { refusal: 'SITE_EXPIRED', date: validUntil };
  return null;
}
