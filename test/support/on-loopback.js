// For `node --import`: keeps a server that would listen on every address to loopback.
import { Server } from 'node:net';

const { listen } = Server.prototype;
Server.prototype.listen = function (port, ready) {
  return listen.call(this, Number(port), '127.0.0.1', ready);
};
