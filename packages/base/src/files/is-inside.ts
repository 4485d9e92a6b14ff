import { isAbsolute, relative, resolve, sep } from "node:path";

/** Whether `path`, resolved against `directory`, is that folder or lies below it. Links are not followed. */
export function isInside(directory: string, path: string): boolean {
  const route = relative(directory, resolve(directory, path));
  return route !== ".." && !route.startsWith(`..${sep}`) && !isAbsolute(route);
}
