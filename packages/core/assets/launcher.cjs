#!/usr/bin/env node
// Runs the bundle.js beside this file. Like Python with __pycache__, it keeps the compiled code in a .cache folder next
// to the source when it may write there, and does without when it may not.
const fs = require("node:fs");
const path = require("node:path");
const { Script } = require("node:vm");

const filename = path.join(__dirname, "bundle.js");
const source = fs.readFileSync(filename, "utf8");
// V8 checks a cache against the source's length alone, so the name carries the digest from the bundle's first line.
const cachePath = path.join(__dirname, ".cache", `${source.slice(2, 18)}-${process.version}-${process.arch}`);
const cachedData = attempt(() => fs.readFileSync(cachePath));
const script = new Script(source, { filename, cachedData });

// Saved at exit, the cache also holds the functions that were compiled on first use.
if (!cachedData || script.cachedDataRejected) process.once("exit", () => attempt(saveCache));

const meta = {
  filename,
  dirname: __dirname,
  get url() {
    return require("node:url").pathToFileURL(filename).href;
  },
};
script.runInThisContext()(require, (specifier, options) => import(specifier, options), meta, filename, __dirname);

function saveCache() {
  fs.mkdirSync(path.dirname(cachePath), { recursive: true });
  const temporary = `${cachePath}.${process.pid}`;
  try {
    fs.writeFileSync(temporary, script.createCachedData());
    fs.renameSync(temporary, cachePath);
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}

function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}
