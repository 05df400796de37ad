import { basename } from 'node:path';
import Sequencer from '@jest/test-sequencer';

/** Those that take a minute or more. One that mostly waits alternates with one that keeps a core busy. */
const LONGEST = 'recovery size chaos website-targets run-retries console-plans run-waits console-platform'.split(' ');
const PROJECTS = ['integration', 'host', 'unit'];

function rank({ path, context }) {
  const place = LONGEST.indexOf(basename(path, '.test.ts'));
  return place >= 0 ? place : LONGEST.length + PROJECTS.indexOf(context.config.displayName.name);
}

/** With no timings from an earlier run jest goes by a file's size, and a long test in a short file would end alone. */
export default class LongestFirst extends Sequencer {
  sort(tests) {
    return super.sort(tests).sort((left, right) => rank(left) - rank(right));
  }
}
