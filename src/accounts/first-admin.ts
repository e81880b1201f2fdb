import { randomBytes } from 'node:crypto';
import type { Context } from '../context';
import { HostError } from '../host-error';
import { password as passwordShape, username } from '../protocol/endpoints/accounts';
import { Refusal } from '../protocol/errors';
import { parse } from '../protocol/parse';
import type { ChangeAccounts } from './changes';
import { ACTIVE_ADMIN } from './lifecycle';
import { parseName } from './names';
import { hashPassword } from './passwords';

function readSetting<Value>(name: string, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    throw error instanceof Refusal ? new HostError(`${name} cannot be used. ${error.message}.`) : error;
  }
}

/** Resolves to the admin's password if this call made one up. */
export async function ensureAdmin(
  { settings, database }: Context,
  changeAccounts: ChangeAccounts,
): Promise<string | null> {
  const name = readSetting('ADMIN_USERNAME', () => parseName(parse(username, settings.adminUsername)));
  const password = settings.adminPassword ?? randomBytes(10).toString('hex');
  readSetting('ADMIN_PASSWORD', () => parse(passwordShape, password));
  if (await database.client.user.findFirst({ where: ACTIVE_ADMIN })) return null;

  const passwordHash = await hashPassword(password);
  return changeAccounts(async ({ tx }) => {
    // Another process may have made it meanwhile.
    if (await tx.user.findFirst({ where: ACTIVE_ADMIN })) return null;
    const data = { ...name, ...ACTIVE_ADMIN, passwordHash };
    const { count } = await tx.user.createMany({ data, skipDuplicates: true });
    if (count === 0) {
      throw new HostError(`ADMIN_USERNAME "${name.username}" belongs to a player. Choose another name.`);
    }
    return settings.adminPassword ? null : password;
  });
}
