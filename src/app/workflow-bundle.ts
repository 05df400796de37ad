import { join } from 'node:path';
import { PACKAGE_ROOT } from '../platform/package-root.js';

/** Made by the build, so that a worker starts without running a bundler. */
export const WORKFLOW_BUNDLE = join(PACKAGE_ROOT, 'dist', 'workflow-bundle.js');
