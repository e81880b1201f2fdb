// A process of its own, so that the memory which the first initialisation takes goes back to the system.
import { PGlite } from '@electric-sql/pglite';

PGlite.create(process.argv[2])
  .then((database) => database.close())
  .then(
    () => process.exit(0),
    (error: Error) => {
      console.error(error.message ?? 'its files could not be written');
      process.exit(1);
    },
  );
