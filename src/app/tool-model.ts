import type { LanguageModel } from '../../tools/model/language-model.js';
import { messageOf } from '../domain/refusal.js';
import type { Model } from '../model/model.js';

/** The service's model, as the built-in `model` server is handed it. The step's timeout stands in for `llm.timeout`. */
export function toolModel(model: Model): LanguageModel {
  return {
    name: model.config.model,
    async answer({ instructions, material, reply: schema, mostTokens, signal }) {
      const consultation = model.consult(mostTokens, undefined, signal);
      const variables = { instructions, material: JSON.stringify(material) };
      try {
        const check = <Reply>(value: Reply) => ({ value, faults: [] });
        const { value: reply } = await consultation.ask({ prompt: 'task', variables, schema, check });
        return { reply, tokens: consultation.tokens };
      } catch (error) {
        return { failure: messageOf(error), tokens: consultation.tokens };
      }
    },
  };
}
