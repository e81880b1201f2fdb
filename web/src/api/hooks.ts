import { useCallback, useEffect, useState } from 'react';
import type { RouteName } from '../../../src/protocol/api';
import { session, useUser } from '.';
import type { Input, InputArgs, Output } from './request';

export interface Query<Data> {
  /** Stays while `reload` runs, and is dropped when the input changes. */
  data: Data | undefined;
  error: unknown;
  reload: () => void;
}

/** Loads a route, and again whenever its input or the player changes. */
export function useQuery<Name extends RouteName>(
  route: Name,
  ...[input]: InputArgs<Name>
): Query<Output<Name>> {
  const userId = useUser()?.id;
  const inputJson = JSON.stringify(input ?? {});
  const key = `${userId} ${route} ${inputJson}`;
  const [attempt, setAttempt] = useState(0);
  const [loaded, setLoaded] = useState<{ key: string; data?: Output<Name>; error?: unknown }>();
  useEffect(() => {
    let isWanted = true;
    session.call(route, JSON.parse(inputJson) as Input<Name>).then(
      (data) => isWanted && setLoaded({ key, data }),
      (error: unknown) => isWanted && setLoaded((last) => ({ ...(last?.key === key && last), key, error })),
    );
    return () => {
      isWanted = false;
    };
  }, [route, inputJson, key, attempt]);
  const reload = useCallback(() => setAttempt((count) => count + 1), []);
  const current = loaded?.key === key ? loaded : undefined;
  return { data: current?.data, error: current?.error, reload };
}

export interface Action<Args extends unknown[]> {
  run: (...args: Args) => void;
  busy: boolean;
  done: boolean;
  error: unknown;
}

/** Something that the player sets off, with its progress and its failure as state. */
export function useAction<Args extends unknown[]>(work: (...args: Args) => Promise<unknown>): Action<Args> {
  const [state, setState] = useState<{ busy?: true; done?: true; error?: unknown }>({});
  const run = (...args: Args): void => {
    if (state.busy) return;
    setState({ busy: true });
    work(...args).then(
      () => setState({ done: true }),
      (error: unknown) => setState({ error }),
    );
  };
  return { run, busy: state.busy ?? false, done: state.done ?? false, error: state.error };
}
