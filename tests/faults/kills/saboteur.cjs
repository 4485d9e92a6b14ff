// Preloaded into every process and thread of one command. It counts moments, across all of them: each start, and just
// before and just after each change to the disk. At the chosen moment it kills. Counting, unlike waiting, puts a kill
// inside the work on a machine of any speed.
const fs = require("node:fs");
const { join } = require("node:path");
const { isMainThread } = require("node:worker_threads");

const { directory, moment, victims } = JSON.parse(process.env.SABOTAGE);
const { openSync, writeSync, fstatSync, readFileSync } = fs;
const log = openSync(join(directory, "processes"), "a");
const counter = openSync(join(directory, "moments"), "a");

if (isMainThread) {
  writeSync(log, `${process.argv[1].endsWith("purvey.cjs") ? "host" : "extension"} ${process.pid}\n`);
  pass("at the start of a process");
}

const changes = "open writeFile rename link unlink rm mkdir rmdir".split(" ").map((name) => `${name}Sync`);
for (const name of changes) {
  const original = fs[name];
  fs[name] = (target, ...rest) => {
    const onlyReads = name === "openSync" && (rest[0] ?? "r") === "r";
    // The cache of compiled code is written after the work.
    if (onlyReads || String(target).includes(".cache")) return original(target, ...rest);
    pass(`before ${name}(${target})`);
    const result = original(target, ...rest);
    pass(`after ${name}(${target})`);
    return result;
  };
}

function pass(description) {
  writeSync(counter, ".");
  if (fstatSync(counter).size < moment) return;
  const lines = readFileSync(join(directory, "processes"), "utf8");
  if (/^killed/m.test(lines)) return;
  const pids = victims.map((role) => Number(new RegExp(`^${role} (\\d+)`, "m").exec(lines)?.[1]));
  // A victim that has yet to start is killed at its first moment, and one that has left is not killed.
  if (!pids.every(exists)) return;
  writeSync(log, `killed ${description}\n`);
  for (const pid of pids.sort((a, b) => (a === process.pid) - (b === process.pid))) process.kill(pid, "SIGKILL");
}

function exists(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
