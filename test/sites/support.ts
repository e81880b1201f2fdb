import type { Account, ApiClient } from '../support/api';

export const HOUR = 60 * 60 * 1000;

/** Adds a site, and gives the ways to change it and to become its guest. */
export async function addSite(server: ApiClient, admin: Account, fields: object = {}) {
  const settings = { name: 'Museum', origins: ['https://museum.example'], modes: ['BINARY_DUEL'], ...fields };
  const { key } = await server.ok('POST admin/sites', admin, settings);
  return {
    key: key as string,
    change: (change: object) => server.ok(`PUT admin/sites/${key}`, admin, { ...settings, ...change }),
    remove: () => server.ok(`DELETE admin/sites/${key}`, admin),
    async guest(): Promise<Account> {
      const { user, ...tokens } = await server.ok('POST auth/guest', null, { site: key });
      return { ...user, ...tokens };
    },
  };
}
