import type { Request, RequestHandler } from 'express';
import { Histogram, type Registry } from 'prom-client';

const METHODS = new Set(['GET', 'HEAD', 'POST', 'PUT', 'DELETE', 'OPTIONS']);
/** Where routers are mounted. Express's own `baseUrl` is spelt as the client chose, and an error clears it. */
const MOUNT = /^\/(api|matchmake|monitor)(?=[/?]|$)/i;

/** The route's pattern and never the path, so that no client can add a label. */
function routeOf({ originalUrl, route }: Request): string {
  const mount = MOUNT.exec(originalUrl)?.[0].toLowerCase() ?? '';
  return `${mount}${(route as { path: string } | undefined)?.path ?? '/*'}`;
}

export function timeRequests(registry: Registry): RequestHandler {
  const durations = new Histogram({
    name: 'versus_http_request_seconds',
    help: 'From a request to the end of its reply.',
    labelNames: ['method', 'route', 'status'],
    buckets: [0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 10],
    registers: [registry],
  });
  return (request, response, next) => {
    const startedAt = performance.now();
    response.on('finish', () => {
      const method = METHODS.has(request.method) ? request.method : 'OTHER';
      const labels = { method, route: routeOf(request), status: response.statusCode };
      durations.observe(labels, (performance.now() - startedAt) / 1000);
    });
    next();
  };
}
