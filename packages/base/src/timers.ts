/** Node fires a longer timer at once. */
export const maxTimerMs: number = 2 ** 31 - 1;
