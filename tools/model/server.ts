import type { BuiltInServer } from '../built-in-server.js';
import { serverWith } from '../define-tool.js';
import type { LanguageModel } from './language-model.js';
import { ask } from './tools/ask.js';
import { describe } from './tools/describe.js';

export function modelServer(model: LanguageModel): BuiltInServer {
  return {
    name: 'model',
    description: 'Has the configured language model follow instructions on some material.',
    createServer: () => serverWith('model', [ask(model.name), describe], () => model),
  };
}
