import { useState, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import type { OwnUser } from '../../../src/protocol/endpoints/accounts';
import { api, session } from '../api';
import { useAction } from '../api/hooks';
import { useCommonWords } from '../i18n/common';
import { Button } from '../ui/Button';
import { Confirm } from '../ui/Dialog';
import { Failure, Notice } from '../ui/feedback';
import { Field, Form, type FormValues } from '../ui/fields';
import { BotAccounts } from './BotAccounts';
import { NameField, NewPasswordField } from './fields';
import { Panel } from './Panel';
import { useAccountWords } from './words';

export function Account({ user }: { user: OwnUser }): ReactNode {
  const isRegistered = user.kind === 'REGISTERED';
  return (
    <div className="stack">
      <Details user={user} />
      {isRegistered && <Password username={user.username} />}
      {isRegistered && <BotAccounts />}
      <WaysOut canSignOut={isRegistered} />
    </div>
  );
}

function Details({ user }: { user: OwnUser }): ReactNode {
  const words = useAccountWords();
  const { save } = useCommonWords();
  const isRegistered = user.kind === 'REGISTERED';
  const update = useAction(async (values: FormValues) => {
    const extras = isRegistered && { email: values('email') || null, avatarUrl: values('avatarUrl') || null };
    session.updateUser(await api('PUT /users/me', { body: { username: values('username'), ...extras } }));
  });
  return (
    <Panel title={words.account} icon="person">
      <Form onSubmit={update.run}>
        <NameField label={words.name} defaultValue={user.username} />
        {isRegistered && (
          <>
            <Field label={words.email} name="email" type="email" defaultValue={user.email ?? ''} />
            <Field
              label={words.picture}
              hint={words.pictureHint}
              name="avatarUrl"
              type="url"
              pattern="https://.+"
              defaultValue={user.avatarUrl ?? ''}
            />
          </>
        )}
        <Failure error={update.error} />
        {update.done && <Notice tone="success">{words.saved}</Notice>}
        <Button type="submit" busy={update.busy}>
          {save}
        </Button>
      </Form>
    </Panel>
  );
}

function Password({ username }: { username: string }): ReactNode {
  const words = useAccountWords();
  const change = useAction(async (values: FormValues, form: HTMLFormElement) => {
    const body = { currentPassword: values('current'), newPassword: values('password') };
    session.adopt(await api('PUT /users/me/password', { body }));
    form.reset();
  });
  return (
    <Panel title={words.password} icon="lock">
      <Form onSubmit={change.run}>
        {/* Tells a password manager whose password this is. */}
        <input hidden readOnly autoComplete="username" value={username} />
        <Field
          label={words.currentPassword}
          name="current"
          type="password"
          required
          autoComplete="current-password"
        />
        <NewPasswordField label={words.newPassword} hint={words.passwordHint} />
        <Failure error={change.error} />
        {change.done && <Notice tone="success">{words.passwordChanged}</Notice>}
        <Button type="submit" busy={change.busy}>
          {words.changePassword}
        </Button>
      </Form>
    </Panel>
  );
}

function WaysOut({ canSignOut }: { canSignOut: boolean }): ReactNode {
  const words = useAccountWords();
  const [, navigate] = useLocation();
  const [isAsking, setAsking] = useState(false);
  const signOut = useAction(() => {
    navigate('/');
    return session.signOut();
  });
  const remove = useAction(async () => {
    await api('DELETE /users/me');
    session.adopt(null);
    navigate('/');
  });
  return (
    <div className="row spread">
      {canSignOut && <Button onClick={() => signOut.run()}>{words.signOut}</Button>}
      <Button look="quiet" onClick={() => setAsking(true)}>
        <span className="bad">{words.deleteAccount}</span>
      </Button>
      {isAsking && (
        <Confirm
          title={words.deleteTitle}
          confirm={words.delete}
          busy={remove.busy}
          error={remove.error}
          onConfirm={() => remove.run()}
          onClose={() => setAsking(false)}
        >
          {words.deleteText}
        </Confirm>
      )}
    </div>
  );
}
