import { join } from 'node:path';

/** The package's own folder, from `src/` and from `dist/` alike. */
export const PACKAGE_ROOT = join(__dirname, '..');
