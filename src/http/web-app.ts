import { extname, join } from 'node:path';
import compression from 'compression';
import express, { Router } from 'express';
import { PACKAGE_ROOT } from '../paths';

export const WEB_ROOT = join(PACKAGE_ROOT, 'dist', 'web');

/** The built web app. It routes by path itself, so every page path gets its one document. */
export function webApp(): Router {
  return Router()
    .use(compression())
    .use(
      '/assets',
      express.static(join(WEB_ROOT, 'assets'), { immutable: true, maxAge: '1y', fallthrough: false }),
    )
    .use(express.static(WEB_ROOT, { index: false }))
    .get('/{*page}', (request, response, next) => {
      if (extname(request.path)) return next();
      response.sendFile('index.html', { root: WEB_ROOT });
    });
}
