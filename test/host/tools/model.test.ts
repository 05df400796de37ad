import { afterAll, expect, it } from '@jest/globals';
import { toolModel } from '../../../src/app/tool-model.js';
import { Model } from '../../../src/model/model.js';
import { LlmConfig } from '../../../src/platform/config/llm.js';
import { modelServer } from '../../../tools/model/server.js';
import { ModelStandIn } from '../../support/model-stand-in.js';
import { callerOf } from '../../support/one-server.js';

const standIn = await new ModelStandIn().start();
const model = new Model(LlmConfig.parse({ base_url: standIn.url, model: 'stand-in' }), '.');
const call = await callerOf(modelServer(toolModel(model)));
afterAll(() => standIn.stop());

it('asks again for a reply that lacks a field, and counts both calls', async () => {
  standIn.says({ content: '{}' }, { content: '{"names": ["Ana"], "extra": 1}' });
  const answer = await call('ask', { instructions: 'List them.', reply: { names: ['A name'] } });
  expect(answer).toEqual({ reply: { names: ['Ana'] }, tokens: 240 });
});

it('keeps to the tokens that were set aside for the call', async () => {
  const ask = (material) => call('ask', { instructions: 'Sum up.', material }, { token_limit: '500' });
  standIn.says({ content: '{"text": "Short."}' });
  await expect(ask('word '.repeat(400))).rejects.toThrow('no room for the call');
  await ask('word');
  expect(standIn.requests.map(({ body }) => body.max_tokens < 500)).toEqual([true]);
});
