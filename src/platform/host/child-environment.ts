// The service's environment holds its keys, and credentials under any name that the configuration cares to read. So a
// child gets only what is listed for it.

/** Who and where the user is. None of these holds a credential. */
export const BASIC_VARIABLES = ['PATH', 'HOME', 'USER', 'LANG', 'LC_ALL', 'TZ', 'TMPDIR'];

const PROXIES = ['HTTP_PROXY', 'HTTPS_PROXY', 'ALL_PROXY', 'NO_PROXY'];
const USUAL_VARIABLES = [
  ...BASIC_VARIABLES,
  ...['LOGNAME', 'SHELL', 'TERM', 'LANGUAGE', 'LC_*', 'XDG_*', 'LD_LIBRARY_PATH'],
  ...PROXIES.flatMap((name) => [name, name.toLowerCase()]),
  ...['SSL_CERT_FILE', 'SSL_CERT_DIR', 'CURL_CA_BUNDLE', 'REQUESTS_CA_BUNDLE', 'NODE_EXTRA_CA_CERTS'],
];

/** For the helpers that sign kubectl in to a cluster, and Docker to a registry. `AZURE_*` would take in a model's key. */
export const SIGN_IN_VARIABLES = [
  ...['AWS_*', 'CLOUDSDK_*', 'GOOGLE_APPLICATION_CREDENTIALS'],
  ...['AAD_*', 'AZURE_CLIENT_*', 'AZURE_TENANT_ID', 'AZURE_AUTHORITY_HOST', 'AZURE_FEDERATED_*', 'AZURE_CONFIG_DIR'],
  ...['SSH_AUTH_SOCK', 'DBUS_SESSION_BUS_ADDRESS', 'GNUPGHOME', 'PASSWORD_STORE_DIR'],
];

/** Those of this process's variables that are named. A name may end in `*`. */
export function inherited(names: readonly string[]): NodeJS.ProcessEnv {
  const isNamed = (variable: string): boolean =>
    names.some((name) => (name.endsWith('*') ? variable.startsWith(name.slice(0, -1)) : variable === name));
  return Object.fromEntries(Object.entries(process.env).filter(([variable]) => isNamed(variable)));
}

/** What any program needs to find its files, speak the user's language and reach the network, and then `own`. */
export function childEnvironment(own: NodeJS.ProcessEnv = {}): NodeJS.ProcessEnv {
  return { ...inherited(USUAL_VARIABLES), ...own };
}
