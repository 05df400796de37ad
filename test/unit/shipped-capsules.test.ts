import { readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, it } from '@jest/globals';
import { Ajv } from 'ajv';
import { z } from 'zod';
import { findTestFiles, testCapsule } from '../../src/app/test-capsules.js';
import { reportOf } from '../../src/capsule-tests/report.js';
import { TestFile } from '../../src/capsule-tests/test-file.js';
import { readFolder } from '../../src/catalog/load-capsules.js';
import { CapsuleFile } from '../../src/domain/capsule/schema.js';
import { PACKAGE_ROOT } from '../../src/platform/package-root.js';
import { readYaml } from '../../src/platform/read-yaml.js';

const foldersBelow = (folder) =>
  readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() && !entry.name.startsWith('.')
      ? [join(folder, entry.name), ...foldersBelow(join(folder, entry.name))]
      : [],
  );

const capsules = [join(PACKAGE_ROOT, 'capsules'), ...foldersBelow(join(PACKAGE_ROOT, 'examples'))]
  .flatMap((folder) => readFolder(folder))
  .filter(({ value }) => value?.steps ?? value?.modules)
  .map(({ name }) => relative(PACKAGE_ROOT, name));

const editorSchema = (schema) =>
  new Ajv({ strict: false, validateFormats: false }).compile(
    z.toJSONSchema(schema, { io: 'input', target: 'draft-07' }),
  );
const [capsuleSchema, testSchema] = [CapsuleFile, TestFile].map(editorSchema);

it.each(capsules)("%s passes its own tests, and an editor's schemas take both files", async (name) => {
  const file = join(PACKAGE_ROOT, name);
  const [tests] = findTestFiles([file]);
  const { text, hasPassed } = reportOf([await testCapsule(tests)]);
  expect(hasPassed || text).toBe(true);
  expect(capsuleSchema(readYaml(file).value) || capsuleSchema.errors).toBe(true);
  expect(testSchema(readYaml(tests).value) || testSchema.errors).toBe(true);
});
