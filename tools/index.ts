import { loadServers } from './load-servers.js';

export const builtInServers = await loadServers();
