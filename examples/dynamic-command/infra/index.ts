import { readFileSync } from "node:fs";
import { Config, getStack, interpolate } from "@purvey/dynamic";
import { Command } from "@purvey/dynamic/command";

const release = new Config().require("release");

const folder = new Command("folder", {
  environment: { FOLDER: `releases-${getStack()}` },
  create: 'mkdir -p "$FOLDER" && echo "$FOLDER"',
  delete: 'rmdir "$FOLDER"',
});

// Values reach a script as variables, so no character in them can change what it does.
const archive = new Command("archive", {
  environment: { ARCHIVE: interpolate`${folder.stdout}/notes.tar`, RELEASE: release },
  create: `
    tar -cf "$ARCHIVE" notes
    echo "Release $RELEASE" | tee "$ARCHIVE.txt"`,
  verify: 'test -f "$ARCHIVE"',
  delete: 'rm -f "$ARCHIVE" "$ARCHIVE.txt"',
  triggers: [readFileSync("notes/changes.txt", "utf8")],
});

export const LABEL = archive.stdout;
