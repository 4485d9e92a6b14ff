import { readFileSync } from "node:fs";
import { join } from "node:path";
import { repositoryRoot } from "@purvey/test-support";

export const builtPackages = ["extension-host", "dynamic", "core", "protocol"].map((folder) => {
  const directory = join(repositoryRoot, "dist", "packages", folder);
  const { name, version, exports } = JSON.parse(readFileSync(join(directory, "package.json"), "utf8"));
  const entries = Object.entries(exports)
    .filter(([subpath]) => subpath !== "./package.json")
    .map(([subpath, target]) => ({
      specifier: name + subpath.slice(1),
      code: join(directory, target.default),
      types: join(directory, target.types),
    }));
  return {
    folder,
    directory,
    name,
    version,
    entries,
    tarball: join(directory, "..", `purvey-${folder}-${version}.tgz`),
  };
});
