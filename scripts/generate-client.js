// Writes the client's types from the built API's OpenAPI document. With --check, fails if they are out of date.
import { readFileSync, writeFileSync } from 'node:fs';
import openapiTS, { astToString } from 'openapi-typescript';
import { CONTROLLERS } from '../dist/src/app/controllers.js';
import { describeRoutes } from '../dist/src/app/http-server.js';

const FILE = new URL('../src/client/generated/api.ts', import.meta.url);
const HEADER = '// Generated from the OpenAPI document by `npm run generate:client`. Do not edit.\n\n';

const document = await describeRoutes(CONTROLLERS);
const text = HEADER + astToString(await openapiTS(document, { defaultNonNullable: false }));
if (!process.argv.includes('--check')) writeFileSync(FILE, text);
else if (readFileSync(FILE, 'utf8') !== text) {
  console.error('The client is out of date. Run "npm run generate:client".');
  process.exitCode = 1;
}
