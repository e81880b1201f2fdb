import type { ReactNode } from 'react';
import { send, session } from '../api';
import { useAction } from '../api/hooks';
import { Button } from '../ui/Button';
import { Failure, Notice } from '../ui/feedback';
import { Field, Form } from '../ui/fields';
import { Title } from '../ui/Title';
import { useAdminWords } from './words';

export function StaffSignIn(): ReactNode {
  const words = useAdminWords();
  const signIn = useAction(async (identifier: string, password: string) =>
    session.adopt(await send('POST /auth/login', { body: { identifier, password } })),
  );
  return (
    <div className="page narrow">
      <Title text={words.staffOnly} />
      <Form className="card stack" onSubmit={(values) => signIn.run(values('name'), values('password'))}>
        <Field label={words.identifier} name="name" required autoComplete="username" autoCapitalize="none" />
        <Field
          label={words.password}
          hint={words.staffHint}
          name="password"
          type="password"
          required
          autoComplete="current-password"
        />
        <Failure error={signIn.error} />
        {signIn.done && <Notice tone="error">{words.notStaff}</Notice>}
        <Button look="primary" type="submit" busy={signIn.busy}>
          {words.signIn}
        </Button>
      </Form>
    </div>
  );
}
