import { mkdir, readFile, rm, rmdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type CustomResourceOptions, dynamic, type Input, type Output } from "@purvey/dynamic";

function unlessMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== "ENOENT") throw error;
}

const folderProvider: dynamic.ResourceProvider<{ path: string }> = {
  async create({ path }) {
    await mkdir(path, { recursive: true });
    return { id: path, outs: { path } };
  },
  diff: async (_id, olds, news) => ({ changes: olds.path !== news.path, replaces: ["path"] }),
  delete: (path) => rmdir(path).catch(unlessMissing),
};

export class Folder extends dynamic.Resource {
  readonly path!: Output<string>;

  constructor(name: string, args: { path: Input<string> }, options?: CustomResourceOptions) {
    super(folderProvider, name, args, options, "files", "Folder");
  }
}

interface FileInputs {
  folder: string;
  name: string;
  text: string;
}

async function write(inputs: FileInputs): Promise<FileInputs & { path: string }> {
  const path = join(inputs.folder, inputs.name);
  await writeFile(path, inputs.text);
  return { ...inputs, path };
}

const fileProvider: dynamic.ResourceProvider<FileInputs> = {
  async check(_olds, { name }) {
    return /^[\w.-]+$/.test(name) ? {} : { failures: [{ property: "name", reason: "must be a plain file name" }] };
  },
  async diff(_id, olds, news) {
    const replaces = (["folder", "name"] as const).filter((key) => olds[key] !== news[key]);
    return { changes: replaces.length > 0 || olds.text !== news.text, replaces, stables: ["path"] };
  },
  async create(inputs) {
    const outs = await write(inputs);
    return { id: outs.path, outs };
  },
  async read(path, props) {
    const text = await readFile(path, "utf8").catch(unlessMissing);
    return text === undefined ? {} : { id: path, props: { ...props, text } };
  },
  update: async (_id, _olds, news) => ({ outs: await write(news) }),
  delete: (path) => rm(path, { force: true }),
};

export class TextFile extends dynamic.Resource {
  readonly path!: Output<string>;

  constructor(name: string, args: { [Key in keyof FileInputs]: Input<string> }, options?: CustomResourceOptions) {
    super(fileProvider, name, args, options, "files", "TextFile");
  }
}
