import type { BuiltInServer } from '../built-in-server.js';
import { serverWith } from '../define-tool.js';
import { planCampaign } from './tools/plan-campaign.js';

export const marketingServer: BuiltInServer = {
  name: 'marketing',
  description: "Works out a campaign's calendar and tagged links.",
  unattended: ['*'],
  createServer: () => serverWith('marketing', [planCampaign], () => undefined),
};
