import type { ClientBase } from 'pg';
import { HostError } from '../../host-error';
import { APPLICATION_NAME, inTransaction } from '../connection';
import { appliedMigrations, assertKnown, migrate, readMigrations, type Migration } from '../migrations';
import { currentSchema, holdsVersus } from './catalog';
import { readEntries, readHeader } from './format';
import { load } from './load';

const STAGING = 'versus_restore';

/** A server always keeps one connection open. On the embedded database the folder's lock has seen to this. */
async function assertAlone(connection: ClientBase): Promise<void> {
  const { rowCount } = await connection.query(
    `SELECT FROM pg_stat_activity
     WHERE datname = current_database() AND application_name LIKE $1 || '-%'
       AND application_name <> current_setting('application_name')`,
    [APPLICATION_NAME],
  );
  if (rowCount) throw new HostError('Versus is running on this database. Stop it first.');
}

/** Puts each staged table, type and function in place of the one with its name. */
async function swapIn(connection: ClientBase, schema: string): Promise<void> {
  // Functions go first, since their names include those of types. A table takes its sequences along.
  const { rows } = await connection.query<{ type: string; identity: string }>(
    `SELECT type, identity FROM pg_depend AS member, pg_identify_object(classid, objid, 0)
     WHERE refclassid = 'pg_namespace'::regclass AND refobjid = $1::regnamespace AND schema IS NOT NULL
       AND NOT (type = 'sequence' AND EXISTS (
         SELECT FROM pg_depend WHERE classid = member.classid AND objid = member.objid AND deptype IN ('a', 'i')))
     ORDER BY type <> 'function'`,
    [STAGING],
  );
  for (const { type, identity } of rows) {
    await connection.query(
      `DROP ${type} IF EXISTS ${identity.replaceAll(`${STAGING}.`, `${schema}.`)} CASCADE`,
    );
  }
  for (const { type, identity } of rows)
    await connection.query(`ALTER ${type} ${identity} SET SCHEMA ${schema}`);
}

/**
 * Builds the backup's own schema on the side, fills it and migrates it. Only then does one transaction put
 * it in place, so a failure at any point leaves the data as it was. Resolves to the number of rows.
 */
export async function restore(
  connection: ClientBase,
  path: string,
  { replace, migrations = readMigrations() }: { replace: boolean; migrations?: Migration[] },
): Promise<number> {
  const header = await readHeader(path);
  assertKnown(header.migrations, migrations, path);
  await assertAlone(connection);
  const occupied = await holdsVersus(connection);
  if (occupied && !replace) {
    throw new HostError(
      'The database already holds data. To replace all of it with the backup, add --replace.',
    );
  }
  if (occupied) assertKnown(await appliedMigrations(connection), migrations, 'The database');

  const schema = await currentSchema(connection);
  const dropStaging = `DROP SCHEMA IF EXISTS ${STAGING} CASCADE`;
  try {
    await connection.query(`${dropStaging}; CREATE SCHEMA ${STAGING}; SET search_path = ${STAGING}`);
    await migrate(
      connection,
      migrations.filter(({ name }) => header.migrations.some((migration) => migration.name === name)),
    );
    const rows = await inTransaction(connection, () => load(connection, readEntries(path)));
    await migrate(connection, migrations);

    await connection.query(`SET search_path = ${schema}`);
    await assertAlone(connection);
    // The old tables then have the names of the new ones, so that none is left behind.
    if (occupied) await migrate(connection, migrations);
    await inTransaction(connection, () => swapIn(connection, schema));
    return rows;
  } finally {
    // If the link is gone, the next restore drops it.
    await connection.query(`SET search_path = ${schema}; ${dropStaging}`).catch(() => {});
  }
}
