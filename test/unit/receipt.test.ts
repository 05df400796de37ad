import { randomUUID } from 'node:crypto';
import { beforeAll, describe, expect, it } from '@jest/globals';
import { CompactSign, exportJWK, generateKeyPair } from 'jose';
import { verifyReceipt } from '../../src/audit/verify-receipt.js';
import { sealEvent } from '../../src/domain/chain.js';
import { digestOf } from '../../src/domain/digest.js';
import { manifestOf, manifestStep } from '../support/manifests.js';

const plan_id = randomUUID();
const manifest = manifestOf([manifestStep('a', 'wiki.write')], { plan_id });
const digest = digestOf(manifest);

/** Numbers and hashes the events afresh, as someone who covers their tracks would. */
function chained(drafts) {
  return drafts.reduce((chain, { hash, ...draft }) => {
    return [...chain, sealEvent({ ...draft, seq: chain.length + 1, prev_hash: chain.at(-1)?.hash ?? null })];
  }, []);
}

const events = chained(
  ['plan.created', 'approval.given', 'step.started', 'step.completed', 'run.finished'].map((type) => {
    const at = '2026-01-01T00:00:00.000Z';
    return { id: randomUUID(), plan_id, type, at, actor: 'ana', trace_id: 't', data: { digest } };
  }),
);
const edited = events.with(1, { ...events[1], actor: 'eve' });

async function newSigner(kid) {
  const { privateKey, publicKey } = await generateKeyPair('EdDSA');
  return {
    keys: [{ ...(await exportJWK(publicKey)), kid }],
    sign: (claims) =>
      new CompactSign(Buffer.from(JSON.stringify(claims))).setProtectedHeader({ alg: 'EdDSA', kid }).sign(privateKey),
  };
}

describe('verifying a receipt', () => {
  const claims = { plan_id, digest, head: events.at(-1).hash };
  let signer;
  let receipt;
  const verify = (changes) => verifyReceipt({ ...receipt, ...changes }, { keys: signer.keys });

  beforeAll(async () => {
    signer = await newSigner('ours');
    receipt = { manifest, events, signature: await signer.sign(claims) };
  });

  it('accepts one that is as it was signed', async () => {
    expect(await verify({})).toMatchObject(claims);
  });

  it.each([
    ['event 2 (approval.given) was edited', edited],
    ['event 3 (step.started) was edited', events.with(2, { ...events[2], note: 'a new field' })],
    ['event 2 or 3 was edited and hashed anew', events.with(1, chained(edited)[1])],
    ['or were rewritten', chained(edited)],
    ['event 3 was dropped', events.toSpliced(2, 1)],
    ['event 1 was dropped', events.slice(1)],
    ['reordered: event 4 stands where event 3 belongs', events.with(2, events[3]).with(3, events[2])],
    ['event 2 (approval.given) is repeated', events.toSpliced(2, 0, events[1])],
    ['cut off after event 4 (step.completed)', events.slice(0, -1)],
    ['cut off: there are none', []],
    ['the events after event 5 were added', chained([...events, events[2]])],
    ['not a whole receipt: events.1.actor is missing', events.with(1, { ...events[1], actor: undefined })],
  ])('says "%s"', async (message, changed) => {
    await expect(verify({ events: changed })).rejects.toThrow(message);
  });

  it('names a manifest that is not the approved one', async () => {
    await expect(verify({ manifest: { ...manifest, steps: [] } })).rejects.toThrow('not the approved one');
  });

  it('refuses a signed manifest that no event approves', async () => {
    const other = { ...manifest, steps: [] };
    const signature = await signer.sign({ ...claims, digest: digestOf(other) });
    await expect(verify({ manifest: other, signature })).rejects.toThrow('no event approves');
  });

  it('refuses the signature of another key, and none', async () => {
    const signedBy = async (kid) => ({ signature: await (await newSigner(kid)).sign(claims) });
    await expect(verify(await signedBy('theirs'))).rejects.toThrow('not among these keys');
    await expect(verify(await signedBy('ours'))).rejects.toThrow('the signature is not valid');
    const unsigned = `${Buffer.from('{"alg":"none"}').toString('base64url')}.${receipt.signature.split('.')[1]}.`;
    await expect(verify({ signature: unsigned })).rejects.toThrow('the signature is not valid');
  });

  it('says when the keys are something else', async () => {
    await expect(verifyReceipt(receipt, receipt)).rejects.toThrow('not a JSON Web Key Set: keys is missing');
  });
});
