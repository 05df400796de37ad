import { closeSync, fstatSync, openSync, readSync } from 'node:fs';

/** What the ledger server's log says of each `post`, up to now. A call has `endedAt` once it can do nothing more. */
export class LedgerLog {
  #offset = 0;
  #calls = new Map();
  #open = new Set();
  #byEntry = new Map();

  constructor(file) {
    this.file = file;
  }

  calls() {
    this.#catchUp();
    return [...this.#calls.values()];
  }

  openCalls() {
    this.#catchUp();
    return [...this.#open];
  }

  callsFor(entry) {
    this.#catchUp();
    return this.#byEntry.get(entry) ?? [];
  }

  #catchUp() {
    const descriptor = openSync(this.file, 'a+');
    const added = Buffer.alloc(fstatSync(descriptor).size - this.#offset);
    readSync(descriptor, added, 0, added.length, this.#offset);
    closeSync(descriptor);
    const whole = added.lastIndexOf('\n') + 1;
    this.#offset += whole;
    for (const line of added.toString('utf8', 0, whole).split('\n').slice(0, -1)) this.#take(JSON.parse(line));
  }

  #take({ type, at, ...fields }) {
    if (type === 'received') {
      const call = { ...fields, receivedAt: at };
      this.#calls.set(call.call, call);
      this.#open.add(call);
      this.#byEntry.set(call.entry, [...(this.#byEntry.get(call.entry) ?? []), call]);
    } else if (type === 'effect') {
      this.#calls.get(fields.call).effectAt = at;
    } else {
      // A new start ends whatever the server before it had open.
      for (const call of type === 'started' ? [...this.#open] : [this.#calls.get(fields.call)]) {
        call.endedAt = at;
        this.#open.delete(call);
      }
    }
  }
}
