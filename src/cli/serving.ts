import { InvalidArgumentError, Option, type Command } from 'commander';
import { defaultDataDir } from '../platform/host/data-dir.js';

export interface ServingFlags {
  config?: string;
  dataDir: string;
}

export function withServingOptions(command: Command): Command {
  return command
    .option('--config <file>', 'the configuration file (default: ./launchgate.yaml, if it is there)')
    .addOption(dataDirOption());
}

export function dataDirOption(): Option {
  return new Option('--data-dir <folder>', 'where generated keys and local data are kept').default(
    defaultDataDir(),
    './.launchgate',
  );
}

export function portOption(): Option {
  return new Option('--port <port>', "the API's port").default(3000).argParser(readPort);
}

export function readPort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) < 1 || Number(text) > 65_535)
    throw new InvalidArgumentError('Give a port from 1 to 65535.');
  return Number(text);
}

export function untilStopSignal(): Promise<void> {
  return new Promise((resolve) => process.on('SIGINT', () => resolve()).on('SIGTERM', () => resolve()));
}
