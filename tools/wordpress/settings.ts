import { isAbsolute } from 'node:path';
import { z } from 'zod';
import { BaseUrl } from '../send-request.js';
import { themeName } from '../website/fields.js';
import { PLACE } from '../website/site-name.js';

/** Default: every tenant. */
const Tenants = z.array(z.string()).optional();
const Place = z.string().regex(new RegExp(`^${PLACE}$`), 'use lower-case letters, digits and "-"');
const Size = z.string().regex(/^[1-9]\d*[MGT]i$/, 'write a size such as 5Gi');

const CARRIES_A_PASSWORD = 'must start with https://, since a password is sent to it';
const isSafeForPasswords = (url: string): boolean => /^https:|^http:\/\/(localhost|127\.0\.0\.1)([:/]|$)/.test(url);

const Cluster = z.strictObject({
  kubeconfig: z.string().min(1),
  /** Named outright, so that an approval is of one cluster whatever "kubectl config use-context" does later. */
  context: z.string().min(1),
  kubectl: z.string().min(1).default('kubectl'),
  namespaces: z.array(Place).min(1),
  site_url: z
    .string()
    .regex(/^https?:\/\/([a-z0-9.-]|\{name\})+(:\d+)?\/?$/, 'write an address such as https://{name}.sites.example.com')
    .refine(isSafeForPasswords, CARRIES_A_PASSWORD)
    .transform((url) => url.replace(/\/$/, '')),
  storage_class: z.string().optional(),
  storage: Size.default('5Gi'),
  ingress_class: z.string().optional(),
  ingress_annotations: z.record(z.string(), z.string()).default({}),
  tls_secret: z.string().optional(),
  tenants: Tenants,
});

const Docker = z.strictObject({
  socket: z.string().refine(isAbsolute, "write the whole path of the engine's socket, such as /var/run/docker.sock"),
  compose: z.tuple([z.string().min(1)], z.string()).default(['docker', 'compose']),
  tenants: Tenants,
});

const Managed = z.strictObject({
  url: BaseUrl.refine(isSafeForPasswords, CARRIES_A_PASSWORD),
  user: z.string().min(1),
  tenants: Tenants,
});

const Images = z.strictObject({
  wordpress: z.string().min(1).default('wordpress:6.9-apache'),
  mariadb: z.string().min(1).default('mariadb:11.4'),
  /** Those in the WordPress image. The first is a new site's. */
  themes: z.tuple([themeName], themeName).default(['twentytwentythree']),
});

/** No target has a default: a cluster, an engine or a site is reached only if the operator names it here. */
export const WordPressSettings = z
  .strictObject({
    kubernetes: Cluster.optional(),
    local_docker: Docker.optional(),
    managed: z.record(Place, Managed).default({}),
    application_passwords: z.record(z.string(), z.string().min(1)).default({}),
    images: Images.prefault({}),
  })
  .superRefine(({ managed, application_passwords }, context) => {
    for (const name of Object.keys(managed).filter((site) => !Object.hasOwn(application_passwords, site))) {
      context.addIssue({ code: 'custom', path: ['application_passwords'], message: `give one for the site "${name}"` });
    }
  })
  .prefault({});

export type WordPressSettings = z.output<typeof WordPressSettings>;
export type Cluster = z.output<typeof Cluster>;
export type Docker = z.output<typeof Docker>;
export type Images = z.output<typeof Images>;
