import { Config } from "@purvey/dynamic";
import { StaticWebsite } from "@purvey/dynamic/azure";

const website = new StaticWebsite("website", {
  accountName: new Config().require("account"),
  source: "site",
  errorDocument: "404.html",
});

export const PUBLISHED_FILES = website.files.apply((files) => Object.keys(files).length);
