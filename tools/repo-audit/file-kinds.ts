const CODE =
  /\.([cm]?[jt]sx?|py|rb|go|rs|java|kts?|scala|swift|cs|php|c|cc|cpp|h|hpp|m|mm|exs?|erl|clj|hs|lua|dart|vue|svelte|sh)$/;
const TEST =
  /(^|\/)(tests?|specs?|__tests__|e2e|testdata|fixtures)\/|[._-](test|spec)s?\.\w+$|(^|\/)test_|Tests?\.\w+$/;
const NOT_WRITTEN_HERE = /(^|\/)(node_modules|vendor|third_party|dist|generated)\/|[._](min|generated|gen|pb)\.\w+$/;
const SUPPORT = /^(bench(mark)?s?|scripts|examples?|docs?)\//;

export const isTest = (path: string): boolean => TEST.test(path);

/** Code that people of this repository wrote, other than tests. */
export const isSource = (path: string): boolean => CODE.test(path) && !TEST.test(path) && !NOT_WRITTEN_HERE.test(path);

/** Source that one expects tests of. */
export const isProduct = (path: string): boolean => isSource(path) && !SUPPORT.test(path);
