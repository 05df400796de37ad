import { createHash } from 'node:crypto';

/** The same seed and purpose give the same draws, whatever else is drawn meanwhile. */
export class Random {
  #drawn = 0;

  constructor(seed, purpose) {
    this.name = `${seed}/${purpose}`;
  }

  /** A whole number from `least` to `most`. */
  between(least, most) {
    const bytes = createHash('sha256').update(`${this.name}/${this.#drawn++}`).digest();
    return least + (bytes.readUInt32BE() % (most - least + 1));
  }

  oneIn(count) {
    return this.between(1, count) === 1;
  }

  shuffled(items) {
    const left = [...items];
    return items.map(() => left.splice(this.between(0, left.length - 1), 1)[0]);
  }
}
