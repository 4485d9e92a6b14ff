import { type Command, defineCommand } from "../program/command.ts";

const layers = () => import("../ownership/layers.ts");

const listCommand = defineCommand({
  name: "list",
  aliases: ["ls"],
  summary: "List the layers, and those that have left azure.yaml with resources",
  formats: ["table", "json"],
  examples: { "layer list -e prod": "See what is live in prod" },
  run: async (invocation) => (await layers()).list(invocation),
});

const moveCommand = defineCommand({
  name: "move",
  summary: "Give a renamed layer what is recorded under its old name",
  description: 'Rename it in azure.yaml first. A project without layers has one, whose name is "".',
  args: {
    from: { description: "The old name" },
    to: { description: "The new name, or the same if the layer's provider or path has changed" },
  },
  examples: { "layer move db data": "After renaming db to data", 'layer move "" app': "After adding layers" },
  run: async (invocation) => (await layers()).move(invocation, invocation.args),
});

const forgetCommand = defineCommand({
  name: "forget",
  summary: "Stop managing a layer's resources, and destroy none",
  description: "Its record, state and outputs are set aside in the environment's folder. Your own values stay.",
  args: { layer: { description: "The layer", completes: "layer", optional: true } },
  flags: {
    all: { description: "Forget every layer, as a copied environment must" },
    force: { description: "Do not ask for confirmation" },
  },
  examples: {
    "layer forget old": "After removing a layer whose resources are to stay",
    "layer forget --all -e test": "Start a copy empty",
  },
  run: async (invocation) => (await layers()).forget(invocation, { ...invocation.args, ...invocation.flags }),
});

const acceptCommand = defineCommand({
  name: "accept",
  summary: "Go on with state that is missing or has gone backwards",
  description:
    "Resources that the state no longer records are left unmanaged, and the next provision may create them again. Without a layer, it also confirms that a project with a new name is no copy.",
  args: { layer: { description: "A layer; all of them if it is left out", completes: "layer", optional: true } },
  examples: { "layer accept data": "After restoring an older state on purpose" },
  run: async (invocation) => (await layers()).accept(invocation, invocation.args),
});

export const layerCommand: Command = {
  name: "layer",
  summary: "See and settle what an environment owns",
  description: "An environment records which provider made what, and refuses a run that would lose track of it.",
  examples: { "layer list": "See which layers are live" },
  commands: [listCommand, moveCommand, forgetCommand, acceptCommand],
};

export const historyCommand: Command = defineCommand({
  name: "history",
  summary: "Show the environment's latest runs",
  description: "It shows who ran what, when and from which commit, and how each layer went.",
  formats: ["table", "json"],
  examples: { "history -e prod": "See what has been done to prod" },
  run: async (invocation) => (await import("../ownership/history.ts")).history(invocation),
});
