const numbers = (count) => Array.from({ length: count }, (_, index) => index);
const post = (id, args, more) => ({ id, tool: 'bench.post', with: { run: '${{ plan.id }}', ...args }, ...more });
const each = (id, more) => post(id, { item: '${{ item }}' }, { for_each: 'vars.items', ...more });

/** A step that declares so short a timeout may take the quick lane. */
export const QUICK = { timeout: '5s' };

// Each gives the definition of a plan that makes `count` calls. `more` is added to each step.

export const inARow = (count, more) => ({
  steps: numbers(count).map((at) => post(`s${at}`, at > 0 && { after: `\${{ steps.s${at - 1}.receipt }}` }, more)),
});

export const sideBySide = (count, more) => ({
  steps: numbers(count).map((at) => post(`s${at}`, { item: at }, { needs: [], ...more })),
});

export const eachAfterEach = (count, more) => ({
  vars: { items: numbers(count / 2) },
  steps: [each('first', more), each('second', more)],
});
