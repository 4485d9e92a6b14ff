// Serves a folder on a free port of loopback, tells its parent the address, and exits when the folder is gone.
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const root = process.argv[2];
const types = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };

const server = createServer(async (request, response) => {
  response.setHeader("server", "static-site");
  try {
    // Parsing as a URL resolves every "..", so the path stays inside the root.
    const path = new URL(request.url, "http://site").pathname.replace(/\/$/, "/index.html");
    const content = await readFile(join(root, path));
    response.writeHead(200, { "content-type": types[extname(path)] ?? "application/octet-stream" }).end(content);
  } catch {
    response.writeHead(404).end();
  }
});
server.listen(0, "127.0.0.1", () => process.send(`http://127.0.0.1:${server.address().port}/`));
setInterval(() => existsSync(root) || process.exit(), 200);
