import { Router, type Request, type RequestHandler, type Response } from 'express';
import type { Database } from '../db/database';
import { API, type Api, type Parsed, type Reply, type RouteName } from '../protocol/api';
import { successStatus, type Endpoint } from '../protocol/endpoint';
import { parse } from '../protocol/parse';
import { readFile, readJson } from './bodies';
import { requireAccess, requireBearerToken, type Authenticate, type Caller } from './caller';
import { databaseAway } from './errors';

export interface Call<Name extends RouteName> {
  caller: Api[Name]['access'] extends 'public' ? undefined : Caller;
  params: Parsed<Name, 'params'>;
  query: Parsed<Name, 'query'>;
  body: Api[Name] extends { uploadLimit: number } ? Buffer : Parsed<Name, 'body'>;
  request: Request;
  response: Response;
}

type Handler<Name extends RouteName> = (call: Call<Name>) => Reply<Name> | Promise<Reply<Name>>;

/** A feature's handlers. The router has checked access and parsed the input before one runs. */
export type Routes = { [Name in RouteName]?: Handler<Name> };

interface Guards {
  authenticate: Authenticate;
  database: Pick<Database, 'isAvailable'>;
}

type AnyHandler = (call: Record<keyof Call<RouteName>, unknown>) => unknown;

export function apiRouter(routes: Routes, guards: Guards): Router {
  const router = Router();
  // Fixed paths go first, so that `/users/me` is never taken for `/users/:id`.
  const names = (Object.keys(routes) as RouteName[]).sort(
    (a, b) => a.split(':').length - b.split(':').length,
  );
  for (const name of names) {
    const [method, path] = name.split(' ') as ['GET' | 'POST' | 'PUT' | 'DELETE', string];
    const verb = method.toLowerCase() as Lowercase<typeof method>;
    router[verb](path, serve(API[name], routes[name] as AnyHandler, guards));
  }
  return router;
}

function serve(endpoint: Endpoint, handle: AnyHandler, { authenticate, database }: Guards): RequestHandler {
  const { access, uploadLimit, worksWithoutDatabase: withoutDatabase } = endpoint;

  async function identify(request: Request): Promise<Caller | undefined> {
    if (access === 'public') return undefined;
    const caller = await authenticate(requireBearerToken(request.headers.authorization), { withoutDatabase });
    requireAccess(caller, access);
    return caller;
  }

  async function readBody(request: Request, response: Response): Promise<unknown> {
    if (uploadLimit) return readFile(request, response, uploadLimit);
    await readJson(request, response);
    return endpoint.body && parse(endpoint.body, request.body ?? {});
  }

  return async (request, response) => {
    if (!withoutDatabase && !database.isAvailable()) throw databaseAway();
    // Access comes first, so that no stranger can make the server read an upload.
    let caller = await identify(request);
    const params = endpoint.params && parse(endpoint.params, request.params);
    const query = endpoint.query && parse(endpoint.query, request.query);
    const isStillArriving = !request.complete;
    const body = await readBody(request, response);
    // A client can hold its body back for minutes, past a ban or a demotion.
    if (isStillArriving) caller = await identify(request);
    const reply = await handle({ caller, params, query, body, request, response });
    if (endpoint.produces) return;
    response.status(successStatus(endpoint));
    if (endpoint.reply) response.json(reply);
    else response.end();
  };
}
