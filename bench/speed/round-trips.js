import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** A relay in front of Postgres. It counts each time that a client speaks again after it has been answered. */
export class RoundTrips {
  count = 0;

  /** Gives the address to use in place of `databaseUrl`. The relay keeps no process alive. */
  async relay(databaseUrl) {
    const url = new URL(databaseUrl);
    const target = { host: url.hostname, port: Number(url.port), noDelay: true };
    const server = createServer({ noDelay: true }, (client) => {
      const postgres = connect(target);
      let isAnswered = true;
      postgres.on('data', () => (isAnswered = true));
      client.on('data', () => {
        if (isAnswered) this.count++;
        isAnswered = false;
      });
      client.on('error', () => postgres.destroy());
      postgres.on('error', () => client.destroy());
      client.pipe(postgres).pipe(client);
    });
    await once(server.listen(0, target.host).unref(), 'listening');
    url.port = server.address().port;
    return url.href;
  }
}
