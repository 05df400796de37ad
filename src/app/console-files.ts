import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import express, { Router } from 'express';
import { PACKAGE_ROOT } from '../platform/package-root.js';

const FOLDER = join(PACKAGE_ROOT, 'dist', 'console');
const PAGES = [
  '/',
  '/plans{/*rest}',
  '/inbox',
  '/chat{/*rest}',
  '/repositories{/*rest}',
  '/schedules{/*rest}',
  '/tools{/*rest}',
  '/audit',
  '/sign-in',
];

/** No inline script can run. The nonce is for the styles that the component library writes. */
function policy(nonce: string, origins: readonly string[]): string {
  return [
    "default-src 'none'",
    "script-src 'self'",
    `style-src 'self' 'nonce-${nonce}'`,
    "img-src 'self' data: blob:",
    "font-src 'self'",
    ["connect-src 'self'", ...origins].join(' '),
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
  ].join('; ');
}

/** The built console. `origins` are those, beside this service, that it may talk to. */
export function consoleFiles(origins: readonly string[]): Router {
  return Router()
    .use('/assets', express.static(join(FOLDER, 'assets'), { immutable: true, maxAge: '1y', index: false }))
    .get(PAGES, async (_, response) => {
      const nonce = randomBytes(16).toString('base64');
      const page = await readFile(join(FOLDER, 'index.html'), 'utf8');
      response.set({ 'content-security-policy': policy(nonce, origins), 'cache-control': 'no-store' });
      response.type('html').send(page.replaceAll('STYLE_NONCE', nonce));
    });
}
