import { lazy, Suspense, useEffect, type ReactNode } from 'react';
import { Link, Redirect, Route, Switch, useLocation } from 'wouter';
import { SOLO_MODES } from '../../../src/rules/solo';
import { session } from '../api';
import { GroupPage } from '../groups/GroupPage';
import { useStore } from '../lib/store';
import { Home } from '../pages/Home';
import { ReplayPage } from '../pages/ReplayPage';
import { PlayFlow } from '../play/PlayFlow';
import { seat } from '../play/seat';
import { Avatar } from '../ui/Avatar';
import { Loading, Notice } from '../ui/feedback';
import { Title } from '../ui/Title';
import { ErrorBoundary } from './ErrorBoundary';
import { Header } from './Header';
import { useShellWords } from './words';

const Admin = lazy(() => import('../admin/Admin'));
const Profile = lazy(() => import('../profile/Profile'));
const Rankings = lazy(() => import('../pages/Rankings'));
const SignIn = lazy(() => import('../profile/SignIn'));
const SoloPage = lazy(() => import('../solo/SoloPage'));

/** Matches are played at these addresses. A second tab on any other must not take the seat from the first. */
const PLAY_PATHS = /^\/($|g\/)/;

export function App(): ReactNode {
  const [path] = useLocation();
  useEffect(() => {
    scrollTo(0, 0);
    if (PLAY_PATHS.test(path)) void seat.resume();
  }, [path]);
  return (
    <ErrorBoundary>
      <PlayFlow>
        <Suspense fallback={<Loading />}>
          <Switch>
            {SOLO_MODES.map((mode) => (
              <Route key={mode} path={`/solo/${mode}`}>
                <SoloPage mode={mode} />
              </Route>
            ))}
            <Route>
              <Header />
              <main>
                <SignedOutNotice />
                <Suspense fallback={<Loading />}>
                  <Pages />
                </Suspense>
              </main>
            </Route>
          </Switch>
        </Suspense>
      </PlayFlow>
    </ErrorBoundary>
  );
}

function Pages(): ReactNode {
  return (
    <Switch>
      <Route path="/" component={Home} />
      <Route path="/join/:code">{({ code }) => <Join code={code} />}</Route>
      <Route path="/g/:code">{({ code }) => <GroupPage code={code} />}</Route>
      <Route path="/rankings" component={Rankings} />
      <Route path="/profile">
        <Profile />
      </Route>
      <Route path="/players/:id">{({ id }) => <Profile userId={id} />}</Route>
      <Route path="/matches/:id">{({ id }) => <ReplayPage matchId={id} />}</Route>
      <Route path="/sign-in" component={SignIn} />
      <Route path="/admin" nest>
        <Admin />
      </Route>
      <Route component={NotFound} />
    </Switch>
  );
}

/** The link is spent once it is followed: a reload returns to the seat, and leaving leads home. */
function Join({ code }: { code: string }): ReactNode {
  useEffect(() => seat.take({ kind: 'join', roomCode: code }), [code]);
  return <Redirect to="/" replace />;
}

function SignedOutNotice(): ReactNode {
  const words = useShellWords();
  const [path] = useLocation();
  if (!useStore(session.wasSignedOut) || path === '/sign-in') return null;
  return (
    <div className="page narrow signed-out">
      <Notice>
        {words.signedOut} <Link href="/sign-in">{words.signIn}</Link>
      </Notice>
    </div>
  );
}

function NotFound(): ReactNode {
  const words = useShellWords();
  return (
    <div className="scene">
      <span className="mascot">
        <Avatar player={{ id: '' }} corner="you" mood="asleep" />
      </span>
      <Title text={words.notFound} />
      <p>{words.notFoundText}</p>
      <Link href="/" className="button primary alone">
        {words.play}
      </Link>
    </div>
  );
}
