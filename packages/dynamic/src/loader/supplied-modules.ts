/**
 * The modules that a program can import with nothing installed. Each loads when it is first imported, except that a
 * file which calls `require` gets them all. So keep them light, with heavy libraries behind `await import()`.
 */
export const suppliedModules: ReadonlyMap<string, () => Promise<object>> = new Map<string, () => Promise<object>>([
  ["@purvey/dynamic", () => import("../index.ts")],
  ["@purvey/dynamic/dynamic", () => import("../dynamic/index.ts")],
  ["@purvey/dynamic/command", () => import("../resources/command/index.ts")],
  ["@purvey/dynamic/ssh", () => import("../resources/ssh/index.ts")],
  ["@purvey/dynamic/azure", () => import("../resources/azure/index.ts")],
]);
