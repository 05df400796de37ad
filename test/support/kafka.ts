import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Requirement } from '../../src/platform/host/requirement.js';
import { runProgram } from '../../src/platform/host/run-program.js';
import { need, setUp } from '../../src/platform/host/set-up.js';
import { KafkaFront } from './kafka-front.js';
import { until } from './until.js';

/** The folder of kcat and openssl. */
export const kcatRequirement: Requirement<string> = {
  id: 'kcat',
  title: 'kcat',
  sources: [{ via: 'conda', packages: ['kafkacat', 'librdkafka>=2.13', 'openssl'] }],
  find: ({ conda }) => Promise.resolve(conda && join(conda, 'bin')),
};

/**
 * librdkafka's mock cluster of three brokers, as no real one is packaged. Its topics have four partitions.
 * Launchgate reaches it through `front`; kcat, an independent client, reads from it directly.
 */
export async function startKafka(folder: string, topic: string) {
  await setUp([kcatRequirement], { yes: true });
  const bin = await need(kcatRequirement);
  const kcat = join(bin, 'kcat');
  // The cluster lives in a producer, until its standard input ends.
  const host = spawn(kcat, ['-P', '-t', topic, '-b', '127.0.0.1:1', '-X', 'test.mock.num.brokers=3']);
  const exited = once(host, 'exit');
  let said = '';
  host.stderr.on('data', (chunk) => (said += chunk));
  const [, brokers] = await until('the mock cluster', () => /replaced with (\S+)\n/.exec(said));

  const [cert, key] = [join(folder, 'kafka.crt'), join(folder, 'kafka.key')];
  await runProgram(join(bin, 'openssl'), [
    ...['req', '-x509', '-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes', '-days', '1'],
    ...['-subj', '/CN=kafka', '-addext', 'subjectAltName=IP:127.0.0.1', '-out', cert, '-keyout', key],
  ]);
  const front = new KafkaFront({ cert: readFileSync(cert, 'utf8'), key: readFileSync(key, 'utf8') });
  await front.open(brokers.split(',').map((address) => Number(address.split(':')[1])));

  async function read(from = topic) {
    const args = ['-C', '-b', brokers, '-t', from, '-e', '-q', '-J', '-X', 'check.crcs=true'];
    const lines = await runProgram(kcat, [...args, '-X', 'fetch.wait.max.ms=10']);
    return lines
      .split('\n')
      .filter(Boolean)
      .map((line) => {
        const { partition, key, headers = [], payload } = JSON.parse(line);
        const pairs = headers.flatMap((name, at) => (at % 2 ? [] : [[name, headers[at + 1]]]));
        return { partition, key, headers: Object.fromEntries(pairs), payload };
      });
  }

  return {
    front,
    /** All records, each partition's in order. */
    read,
    /** Where librdkafka's copy of Java's default partitioner puts these keys. */
    async partitionsOf(keys) {
      const args = ['-P', '-b', brokers, '-t', 'keys', '-K', ':', '-X', 'partitioner=murmur2_random'];
      await runProgram(kcat, args, { input: keys.map((key) => `${key}:x\n`).join('') });
      return Object.fromEntries((await read('keys')).map(({ key, partition }) => [key, partition]));
    },
    async stop() {
      front.close();
      host.kill('SIGKILL');
      await exited;
    },
  };
}
