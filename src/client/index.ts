export { answerOf, itemsOf, Launchgate, type LaunchgateOptions } from './launchgate.js';
export { Refused, Unreachable } from './problem.js';
export type * from './types.js';
