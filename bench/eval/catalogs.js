// The capsules that a request can open with, as the weights are fitted to them.
import { fileURLToPath } from 'node:url';
import { BUILT_IN_CAPSULES, loadCapsules, readFolder } from '../../dist/src/catalog/load-capsules.js';

export const [builtIn, operators] = [BUILT_IN_CAPSULES, fileURLToPath(new URL('capsules', import.meta.url))].map(
  (folder) =>
    loadCapsules([readFolder(folder)]).flatMap(({ capsule }) => (capsule.internal || capsule.follows ? [] : capsule)),
);
