import type { ReactNode } from 'react';
import { Link, Redirect, Route, Switch, useLocation } from 'wouter';
import { useUser } from '../api';
import { GroupPage } from './groups/GroupPage';
import { Groups } from './groups/Groups';
import { Import } from './import/Import';
import { Categories } from './questions/Categories';
import { Questions } from './questions/Questions';
import { Reports } from './reports/Reports';
import { Sites } from './sites/Sites';
import { StaffSignIn } from './StaffSignIn';
import { Users } from './users/Users';
import { useAdminWords } from './words';
import './admin.css';

const SECTIONS = {
  groups: Groups,
  import: Import,
  questions: Questions,
  categories: Categories,
  reports: Reports,
  users: Users,
  sites: Sites,
};
const SECTION_NAMES = Object.keys(SECTIONS) as (keyof typeof SECTIONS)[];

export default function Admin(): ReactNode {
  const role = useUser()?.role ?? 'PLAYER';
  if (role === 'PLAYER') return <StaffSignIn />;
  if (role === 'MODERATOR') {
    return (
      <div className="page admin">
        <Reports />
      </div>
    );
  }
  return (
    <div className="page admin">
      <Menu />
      <Switch>
        <Route path="/groups/:code">{({ code }) => <GroupPage code={code} />}</Route>
        {SECTION_NAMES.map((name) => (
          <Route key={name} path={`/${name}`} component={SECTIONS[name]} />
        ))}
        <Redirect to="/groups" replace />
      </Switch>
    </div>
  );
}

function Menu(): ReactNode {
  const words = useAdminWords();
  const [path] = useLocation();
  return (
    <nav className="admin-menu" aria-label={words.menu}>
      {SECTION_NAMES.map((name) => (
        <Link key={name} href={`/${name}`} aria-current={path.startsWith(`/${name}`) ? 'page' : undefined}>
          {words.sections[name]}
        </Link>
      ))}
      <a href="/monitor/" target="_blank">
        {words.monitor} <span aria-hidden>↗</span>
      </a>
    </nav>
  );
}
