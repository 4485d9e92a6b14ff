/** For every command that starts extensions. */
export const attachFlag = {
  attach: {
    value: "id",
    completes: "installed extension",
    description: "Wait for you to start this extension yourself, such as in a debugger",
  },
} as const;
