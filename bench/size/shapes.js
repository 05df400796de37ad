const numbers = (count) => Array.from({ length: count }, (_, index) => index);
const post = (id, args, more = {}) => ({ id, tool: 'ledger.post', with: { entry: id, ...args }, ...more });
const each = (id) => post(id, { entry: `${id}-\${{ item }}` }, { for_each: 'vars.items' });

/** The definition of a plan that makes `count` calls. */
export const SHAPES = {
  'in a row': (count) => ({
    steps: numbers(count).map((at) => post(`s${at}`, at > 0 ? { after: `\${{ steps.s${at - 1}.receipt }}` } : {})),
  }),
  'side by side': (count) => ({ steps: numbers(count).map((at) => post(`s${at}`, {}, { needs: [] })) }),
  'for_each after for_each': (count) => ({
    vars: { items: numbers(count / 2) },
    steps: [each('first'), each('second')],
  }),
};
