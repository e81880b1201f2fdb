// Prints nginx's upstreams.conf for the processes that ecosystem.config.js starts with the same settings.
const { apps } = require('../../ecosystem.config.js');

const addresses = apps.map(({ env }) => `127.0.0.1:${env.PORT}`);

// A 503 is no sign of a dead process, so failures are not counted. A dead one refuses at once.
console.log(`upstream versus {
  zone versus 256k;
  least_conn;
${addresses.map((address) => `  server ${address} max_fails=0;`).join('\n')}
  keepalive 64;
}`);
addresses.forEach((address, index) => console.log(`upstream versus-${index + 1} { server ${address}; }`));
