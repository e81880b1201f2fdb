// Commits rows for as long as it lives, and prints the number of each one that was acknowledged.
import { open } from '../support/database';

void open({ DATA_DIR: process.argv[2] }).then(async ({ client }) => {
  for (let number = 1; number <= 100_000; number++) {
    await client.setting.create({ data: { key: `written ${number}`, value: '' } });
    console.log(number);
  }
});
