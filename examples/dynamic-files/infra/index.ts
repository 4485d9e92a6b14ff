import { all, Config, getStack } from "@purvey/dynamic";
import { Folder, TextFile } from "./files";

const config = new Config();
const title = config.require("title");

const site = new Folder("site", { path: `site-${getStack()}` });

const pages = config
  .requireObject<string[]>("pages")
  .map((page) => new TextFile(page, { folder: site.path, name: `${page}.txt`, text: `${title}: ${page}\n` }));

const listing = all(pages.map((page) => page.path)).apply((paths) => `${paths.join("\n")}\n`);
const index = new TextFile("index", { folder: site.path, name: "index.txt", text: listing });

export const SITE_INDEX = index.path;
export const PAGE_COUNT = pages.length;
