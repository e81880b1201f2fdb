import { lazy, Suspense, type ReactNode } from 'react';
import { Route, Switch } from 'wouter';
import { Loading } from '../ui/feedback';
import { ErrorBoundary } from './ErrorBoundary';
import { Header } from './Header';

const Admin = lazy(() => import('../admin/Admin'));

export function App(): ReactNode {
  return (
    <ErrorBoundary>
      <Header />
      <main>
        <Suspense fallback={<Loading />}>
          <Switch>
            <Route path="/admin" nest>
              <Admin />
            </Route>
          </Switch>
        </Suspense>
      </main>
    </ErrorBoundary>
  );
}
