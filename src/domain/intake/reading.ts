/** What was understood, or why it was not. */
export type Reading<T> = { value: T; fault?: undefined } | { value?: undefined; fault: string };
