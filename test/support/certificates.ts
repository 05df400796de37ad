import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';

/** A new authority, with a server's certificate for `serverName` and a client's. Gives the paths of their PEM files. */
export function makeCertificates(folder, serverName = 'localhost') {
  mkdirSync(folder, { recursive: true });
  const make = (name, extensions, signer?) => {
    const files = { cert: join(folder, `${name}.crt`), key: join(folder, `${name}.key`) };
    const args = [
      ...'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2'.split(' '),
      ...['-subj', `/CN=${name}`, '-keyout', files.key, '-out', files.cert],
      ...extensions.flatMap((extension) => ['-addext', extension]),
      ...(signer ? ['-CA', signer.cert, '-CAkey', signer.key, '-addext', 'basicConstraints=CA:FALSE'] : []),
    ];
    execFileSync('openssl', args, { stdio: 'pipe' });
    return files;
  };
  const authority = make('authority', []);
  return {
    ca: authority.cert,
    server: make('server', [`subjectAltName=DNS:${serverName},DNS:localhost`], authority),
    client: make('client', ['extendedKeyUsage=clientAuth'], authority),
  };
}
