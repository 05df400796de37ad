import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { withServingOptions, type ServingFlags } from './serving.js';

export function receiptCommand(): Command {
  const verify = new Command('verify')
    .description('check a receipt offline, and name the first thing that is wrong')
    .argument('<file>')
    .requiredOption('--jwks <file>', "a copy of the service's /.well-known/jwks.json")
    .action(verifyFile);
  const rotate = withServingOptions(new Command('rotate-key'))
    .description('sign with a new key from now on; old receipts still verify')
    .action(async ({ dataDir }: ServingFlags) => {
      const { rotateSigningKey } = await import('../app/maintenance.js');
      console.log(`Receipts are now signed with the key ${await rotateSigningKey(process.env, dataDir)}.`);
    });
  return new Command('receipt').description('work with signed receipts').addCommand(verify).addCommand(rotate);
}

async function verifyFile(file: string, { jwks }: { jwks: string }): Promise<void> {
  const { verifyReceipt } = await import('../audit/verify-receipt.js');
  const { plan_id, digest, events } = await verifyReceipt(readJson(file), readJson(jwks)).catch((cause: Error) => {
    throw new Error(`${file}: ${cause.message}`, { cause });
  });
  const end = events.at(-1);
  const given = events.filter(({ type, data }) => type === 'approval.given' && data.digest === digest);
  // An earlier revision may have had the same digest, and its approvals are void.
  const approvers = given.filter(({ data }) => data.revision === given.at(-1)?.data.revision);
  console.log(`${file}: verified, ${events.length} events`);
  console.log(`  plan         ${plan_id}`);
  console.log(`  manifest     ${digest}`);
  console.log(`  approved by  ${approvers.map(({ actor }) => actor).join(', ')}`);
  console.log(`  ended        ${end?.at}, ${end?.data.status as string}`);
}

function readJson(file: string): unknown {
  try {
    return JSON.parse(readFileSync(file, 'utf8'));
  } catch (cause) {
    throw new Error(`${file} cannot be read as JSON: ${(cause as Error).message}`, { cause });
  }
}
