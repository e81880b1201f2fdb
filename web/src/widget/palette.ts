import { colord, extend, type Colord } from 'colord';
import a11y from 'colord/plugins/a11y';
import type { Theme } from '../../../src/protocol/widget';

extend([a11y]);

type Scheme = 'light' | 'dark';

export interface Palette {
  /** Without one, the widget follows the device. */
  scheme?: Scheme;
  /** By the name of the token that they replace. */
  colours: Record<string, string>;
}

/** WCAG AA for small text. */
const READABLE = 4.5;
/** Of the text colours in tokens.css, the one that stands out least in each scheme. A test checks it. */
const FAINTEST_TEXT = { light: '#00687a', dark: '#ff9bab' };
const INK = '#1b1440';
const STEP = 0.01;

/** The nearest shade of a colour on which all of a scheme's text can be read. */
function readableShade(colour: Colord, scheme: Scheme): string {
  const isReadable = (shade: Colord): boolean =>
    shade.contrast(FAINTEST_TEXT[scheme]) >= READABLE && shade.isLight() === (scheme === 'light');
  let shade = colour;
  for (let change = STEP; !isReadable(shade); change += STEP) {
    shade = colord(colour.lighten(scheme === 'light' ? change : -change).toHex());
  }
  return shade.toHex();
}

/** A site's colours as the game's tokens. The accent stays as it is, and the text on it gives way. */
export function paletteOf({ accent, background }: Theme): Palette {
  const colours: Palette['colours'] = {};
  if (accent) {
    colours['--accent'] = accent;
    colours['--on-accent'] =
      [INK, '#ffffff'].find((text) => colord(accent).contrast(text) >= READABLE) ?? '#000000';
  }
  if (!background) return { colours };
  const scheme = colord(background).isLight() ? 'light' : 'dark';
  const page = colord(readableShade(colord(background), scheme));
  const shifted = (change: number): string => readableShade(colord(page.lighten(change).toHex()), scheme);
  colours['--bg'] = page.toHex();
  colours['--surface'] = scheme === 'light' ? '#ffffff' : shifted(0.08);
  colours['--sunken'] = shifted(-0.04);
  return { scheme, colours };
}
