import type { Page, Paging } from '../protocol/common';

/** A page as Prisma's `findMany` takes it. */
export function pageWindow({ page, size }: Paging): { skip: number; take: number } {
  return { skip: (page - 1) * size, take: size };
}

export function paginate<Item>(all: readonly Item[], paging: Paging): Page<Item> {
  const { skip, take } = pageWindow(paging);
  return { items: all.slice(skip, skip + take), total: all.length };
}
