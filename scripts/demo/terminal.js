import { styleText } from 'node:util';

const hasColour = process.stdout.isTTY && process.stdout.hasColors();
const styled = (format) => (text) => (hasColour ? styleText(format, text) : text);

export const bold = styled('bold');
export const dim = styled('dim');
export const green = styled('green');
export const red = styled('red');
export const cyan = styled('cyan');

/** Numbered sections, each naming the request that it makes. */
export class Narrator {
  #sections = 0;

  constructor(write = console.log) {
    this.write = write;
  }

  section(title, request) {
    this.#sections += 1;
    this.write(`\n${bold(`${this.#sections}. ${title}`)}${request ? `  ${dim(request)}` : ''}`);
  }

  say(text) {
    this.write(text.trimEnd().replace(/^(?=.)/gm, '   '));
  }

  /** Rows of a label and a value; a row with no value is left out. */
  table(rows) {
    const shown = rows.filter(([, value]) => value);
    const width = Math.max(...shown.map(([label]) => label.length));
    for (const [label, value] of shown) this.say(`${dim(label.padEnd(width))}  ${value}`);
  }
}
