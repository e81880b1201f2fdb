import type { ComponentProps, ReactNode } from 'react';
import { Field } from '../ui/fields';

type Props = ComponentProps<typeof Field>;

// The browser checks these limits in the player's language, before the server would in English.

export function NameField(props: Props): ReactNode {
  return (
    <Field
      name="username"
      required
      minLength={2}
      maxLength={30}
      autoComplete="off"
      spellCheck={false}
      {...props}
    />
  );
}

export function NewPasswordField(props: Props): ReactNode {
  return (
    <Field
      name="password"
      type="password"
      required
      minLength={8}
      maxLength={200}
      autoComplete="new-password"
      {...props}
    />
  );
}
