import type { Requirement } from '../src/platform/host/requirement.js';
import { gitRequirement } from './git/requirement.js';
import { wordpressRequirements } from './wordpress/requirements.js';

/** What the built-in servers need from the machine. Set-up installs these; a tool call never does. */
export const builtInRequirements: Requirement[] = [...wordpressRequirements, gitRequirement];
