import { type Command, defineCommand } from "../program/command.ts";

export const completionCommand: Command = defineCommand({
  name: "completion",
  summary: "Print a script that completes commands in your shell",
  args: { shell: { description: "bash, zsh, fish or powershell" } },
  printsData: true,
  examples: {
    "completion bash > ~/.local/share/bash-completion/completions/purvey": "Set it up for bash",
    'completion zsh > "${fpath[1]}/_purvey"': "For zsh",
    "completion fish > ~/.config/fish/completions/purvey.fish": "For fish",
    "completion powershell >> $PROFILE": "For PowerShell",
  },
  async run({ args, output }) {
    output.raw((await import("../completion/scripts.ts")).completionScript(args.shell));
  },
});

/** What the scripts call. Users keep those scripts, so its arguments and its output must not change. */
export const completeCommand: Command = defineCommand({
  name: "__complete",
  summary: "List what can follow some words, as lines of a candidate, a tab and a description",
  hidden: true,
  passThrough: true,
  printsData: true,
  args: {
    kind: { description: '"flag" if the word being typed starts with a dash, else "word"' },
    words: { description: "The finished words after the program's name", optional: true, variadic: true },
  },
  async run(invocation) {
    await (await import("../completion/candidates.ts")).printCandidates(invocation, invocation.args);
  },
});
