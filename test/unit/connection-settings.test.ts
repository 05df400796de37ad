import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from '@jest/globals';
import { libpqTarget } from '../../src/app/backup/postgres-tools.js';
import { loadSettings } from '../../src/platform/settings.js';
import { withoutTemporalSettings } from '../../src/platform/temporal-access.js';
import { placeOf } from '../../tools/temporal/settings.js';
import { makeCertificates } from '../support/certificates.js';
import { scratchFolder } from '../support/servers.js';

const folder = scratchFolder();
afterAll(() => rmSync(folder, { recursive: true }));
const { ca, client, server } = makeCertificates(folder);
const LEAST = {
  DATABASE_URL: 'postgres://db/x',
  TEMPORAL_ADDRESS: 'own:7233',
  LAUNCHGATE_SECRET_KEY: 'a-secret-key-for-tests',
};
const settingsOf = (env) => loadSettings({ ...LEAST, ...env }, folder);
const accessOf = (env) => settingsOf(env).temporal.access;

describe('the environment', () => {
  it.each([
    [{}, false],
    [{ TEMPORAL_TLS: '', TEMPORAL_API_KEY: ' ', TEMPORAL_TLS_CLIENT_CERT_PATH: '' }, false],
    [{ TEMPORAL_TLS: 'True ' }, true],
    [{ TEMPORAL_API_KEY: 'key\n' }, true],
    [{ TEMPORAL_API_KEY: 'key', TEMPORAL_TLS: '0' }, false],
    [{ TEMPORAL_TLS_SERVER_NAME: 'name' }, { serverNameOverride: 'name' }],
  ])('%j makes TLS %j', (env, tls) => expect(accessOf(env).tls).toEqual(tls));

  it('gives the same certificate from a file, an edited file or a variable', () => {
    const [pem, edited] = [readFileSync(ca, 'utf8'), join(folder, 'edited.crt')];
    writeFileSync(edited, `\uFEFF${pem.trim().replaceAll('\n', '\r\n')}`);
    const forms = [{ PATH: ca }, { PATH: edited }, { DATA: pem }, { DATA: pem.replaceAll('\n', '\\n') }];
    for (const [form, value] of forms.flatMap(Object.entries))
      expect(String(accessOf({ [`TEMPORAL_TLS_SERVER_CA_CERT_${form}`]: value }).tls.serverRootCACertificate)).toBe(
        pem,
      );
  });

  it.each([
    [/TEMPORAL_TLS must be true or false, and is "yes"/, { TEMPORAL_TLS: 'yes' }],
    [/TEMPORAL_ADDRESS .* no scheme/, { TEMPORAL_ADDRESS: 'https://own:7233' }],
    [/^TEMPORAL_API_KEY must be the key alone(?!.*s3cret)/, { TEMPORAL_API_KEY: 'Bearer s3cret' }],
    [/HOST_VERIFICATION is not supported/, { TEMPORAL_TLS_DISABLE_HOST_VERIFICATION: 'true' }],
    [/CA_CERT_PATH must give a certificate.*ENOENT/, { TEMPORAL_TLS_SERVER_CA_CERT_PATH: join(folder, 'absent') }],
    [/CA_CERT_DATA must give a certificate.*no BEGIN line/, { TEMPORAL_TLS_SERVER_CA_CERT_DATA: ca }],
    [/not both/, { TEMPORAL_TLS_SERVER_CA_CERT_PATH: ca, TEMPORAL_TLS_SERVER_CA_CERT_DATA: 'text' }],
    [/together/, { TEMPORAL_TLS_CLIENT_CERT_PATH: client.cert }],
    [
      /KEY_PATH must give a private key/,
      { TEMPORAL_TLS_CLIENT_CERT_PATH: client.cert, TEMPORAL_TLS_CLIENT_KEY_PATH: client.cert },
    ],
    [
      /is not the key of the certificate/,
      { TEMPORAL_TLS_CLIENT_CERT_PATH: client.cert, TEMPORAL_TLS_CLIENT_KEY_PATH: server.key },
    ],
    [/LAUNCHGATE_POOL_SIZE must be a whole number from 4/, { LAUNCHGATE_POOL_SIZE: '3' }],
  ])('is refused with %s', (message, env) => expect(() => settingsOf(env)).toThrow(message));

  it("loses what is meant for another Temporal, for dev's own", () => {
    const foreign = {
      TEMPORAL_API_KEY: 'key',
      TEMPORAL_TLS: '1',
      TEMPORAL_TLS_SERVER_NAME: 'name',
      TEMPORAL_NAMESPACE: 'prod',
      TEMPORAL_GRPC_META_A: 'b',
    };
    expect(withoutTemporalSettings({ ...LEAST, ...foreign })).toEqual(LEAST);
  });
});

describe('the built-in temporal server', () => {
  const { temporal: own } = settingsOf({
    TEMPORAL_API_KEY: 'own',
    TEMPORAL_TLS_SERVER_NAME: 'name',
    TEMPORAL_GRPC_META_A: 'b',
  });

  it.each([
    [{}, own.access],
    [{ api_key: 'other' }, { ...own.access, apiKey: 'other' }],
    [{ address: 'elsewhere:7233' }, { tls: false }],
    [
      { address: 'elsewhere:7233', api_key: 'other' },
      { apiKey: 'other', tls: true },
    ],
  ])("with %j has the service's credentials only at the service's address", (settings, access) =>
    expect(placeOf(settings, own).access).toEqual(access),
  );
});

describe("pg_dump's address", () => {
  it.each([
    ['postgres://ana:p%40ss@db:5433/x', 'postgres://ana@db:5433/x', 'p@ss'],
    ['postgres://ana:p@ss word@db/x', 'postgres://ana@db/x', 'p@ss word'],
    ['postgres://ana:100%sure@db/x', 'postgres://ana@db/x', '100%sure'],
    ['postgres://ana@db/x?password=a%26b&sslmode=no-verify', 'postgres://ana@db/x?sslmode=require', 'a&b'],
    ['postgres://ana:pw@/x?host=/run/postgresql', 'postgres://ana@/x?host=/run/postgresql', 'pw'],
  ])('for %s leaves the password off the command line', (url, dbname, PGPASSWORD) => {
    expect(libpqTarget(url)).toEqual({ dbname, env: { PGPASSWORD } });
  });
});
