import type { ReactNode } from 'react';
import type { Query } from '../api/hooks';
import { useCommonWords } from '../i18n/common';
import { useErrorText } from '../i18n/errors';
import { Button, Dots } from './Button';

export function Loading(): ReactNode {
  const { loading } = useCommonWords();
  return (
    <p className="loading" role="status">
      <Dots />
      <span className="visually-hidden">{loading}</span>
    </p>
  );
}

export function Notice({ tone, children }: { tone?: 'error' | 'success'; children: ReactNode }): ReactNode {
  return (
    <p className={`notice ${tone ?? ''}`} role={tone === 'error' ? 'alert' : 'status'}>
      {children}
    </p>
  );
}

/** Nothing, unless there is an error. */
export function Failure({ error }: { error: unknown }): ReactNode {
  const errorText = useErrorText();
  return error ? <Notice tone="error">{errorText(error)}</Notice> : null;
}

interface LoadedProps<Data> {
  query: Query<Data>;
  children: (data: Data) => ReactNode;
}

/** A query's data, or else its wait, or its failure with a way to try again. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>): ReactNode {
  const { retry } = useCommonWords();
  if (query.data !== undefined) return children(query.data);
  if (!query.error) return <Loading />;
  return (
    <div className="row centred">
      <Failure error={query.error} />
      <Button onClick={query.reload}>{retry}</Button>
    </div>
  );
}
