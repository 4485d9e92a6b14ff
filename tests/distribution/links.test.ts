import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { repositoryRoot } from "@purvey/test-support";
import { expect, test } from "vitest";

const pagesIn = (folder) =>
  readdirSync(join(repositoryRoot, folder), { recursive: true })
    .filter((name) => name.endsWith(".md"))
    .map((name) => join(folder, name));

const prose = (path) => readFileSync(path, "utf8").replace(/^```[\s\S]*?^```/gm, "");

function anchorsOf(path) {
  const headings = prose(path).match(/(?<=^#+ ).*/gm) ?? [];
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

test("every link in the docs leads to a file and a heading that exist", () => {
  const links = ["README.md", ...pagesIn("docs"), ...pagesIn("examples")].flatMap((page) =>
    (prose(join(repositoryRoot, page)).match(/(?<=\]\()(?!https?:)[^)\s]+/g) ?? []).map((link) => ({ page, link })),
  );
  const broken = links.filter(({ page, link }) => {
    const [file, anchor] = link.split("#");
    const target = join(repositoryRoot, file ? join(dirname(page), file) : page);
    return !existsSync(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
  });
  expect(links.length).toBeGreaterThan(20);
  expect(broken).toEqual([]);
});
