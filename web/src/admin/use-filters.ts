import { useCallback, useState } from 'react';

interface Filtering<Filters> {
  filters: Filters;
  page: number;
  /** Changes some filters, and goes back to the first page. */
  filter: (change: Partial<Filters>) => void;
  search: (text: string) => void;
  setPage: (page: number) => void;
}

export function useFilters<Filters extends object>(initial: Filters): Filtering<Filters> {
  const [filters, setFilters] = useState(initial);
  const [page, setPage] = useState(1);
  const filter = useCallback((change: object) => {
    setFilters((last) => ({ ...last, ...change }));
    setPage(1);
  }, []);
  const search = useCallback((text: string) => filter({ search: text }), [filter]);
  return { filters, page, filter, search, setPage };
}
