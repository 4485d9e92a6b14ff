import { execFileSync, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { secret } from "@purvey/dynamic";
import { CopyFile, RemoteExec } from "@purvey/dynamic/ssh";
import { TestStack } from "@purvey/dynamic/testing";
import {
  createSandbox,
  isRunning,
  repositoryRoot,
  requireAzd,
  requireProgram,
  temporaryDirectory,
  writeTree,
} from "@purvey/test-support";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { actionsOf, openExample } from "./fixtures/example.ts";
import { passphrase, startSshServer } from "./fixtures/ssh-server.ts";

const patiently = { timeout: 60_000 };

beforeEach(() => {
  // Whoever runs the tests has an agent and known hosts of their own.
  vi.stubEnv("SSH_AUTH_SOCK", undefined).stubEnv("HOME", temporaryDirectory());
  return () => void vi.unstubAllEnvs();
});

function sshExample({ address, home, hostKeys, userKey }) {
  const values = {
    SSH_HOST: address.host,
    SSH_PORT: address.port,
    SSH_USER: address.user,
    SSH_HOST_KEY: hostKeys[0].public,
  };
  const folder = join(home, "my app; $(x)");
  const variables = { APP_FOLDER: folder, SSH_PRIVATE_KEY_FILE: userKey.file, SSH_PASSPHRASE: passphrase };
  return { folder, ...openExample("dynamic-ssh", { ...values, APP_TOKEN: "token-of-the-app" }, variables) };
}

test("the example goes through create, no change, change, drift and destroy", async (context) => {
  const server = await startSshServer(context);
  const { folder, purvey, write, read, traces } = sshExample(server);
  const remote = (name) => readFileSync(join(folder, name), "utf8");
  server.turnAway = 2;
  expect(await purvey("provision")).toMatch(/CopyFile "\w+": Waiting for[\s\S]*RemoteExec "greeting": Hello, world/);
  expect(read(".azure/dev/.env")).toContain('GREETING="Hello, world"');
  expect(remote("settings.ini")).toBe("token=token-of-the-app\n");
  expect(["greet.sh", "settings.ini"].map((name) => statSync(join(folder, name)).mode & 0o777)).toEqual([0o755, 0o600]);

  const { connections } = server;
  expect(await purvey("provision")).toContain("no changes");
  expect(server.connections).toBe(connections);

  write({ "app/greet.sh": '#!/bin/sh\necho "Goodbye, $1"' });
  await purvey("provision");
  expect(remote("greeting.txt")).toBe("Goodbye, world\n");

  writeTree(folder, { "greet.sh": "edited" });
  rmSync(join(folder, "greeting.txt"));
  const drift = await purvey("env", "refresh");
  expect(drift).toMatch(/program +CopyFile\s+sha256: /);
  expect(drift).toMatch(/greeting +RemoteExec\s+verified: false/);
  await purvey("provision");
  expect(remote("greeting.txt")).toBe("Goodbye, world\n");

  const digest = execFileSync("sha256sum", { input: remote("settings.ini"), encoding: "utf8" }).slice(0, 64);
  for (const hidden of ["token-of-the-app", digest, passphrase, server.userKey.text.split("\n")[2]]) {
    expect(traces()).not.toContain(hidden);
  }
  await purvey("down", "--force");
  expect(readdirSync(folder)).toEqual([]);
});

test("they are deleted after they have left the program, with the key of that day", async (context) => {
  const server = await startSshServer(context);
  const { folder, purvey, write, variables } = sshExample(server);
  await purvey("provision");
  const next = server.newKey("next");
  writeTree("/", { [`${server.userKey.file}.pub`]: next.public });
  Object.assign(variables, { SSH_PRIVATE_KEY: next.text.replaceAll("\n", "\\n"), SSH_PASSPHRASE: undefined });
  write({ "infra/index.ts": "export {};" });
  expect(await purvey("provision")).toContain("3 deleted");
  expect(readdirSync(folder)).toEqual([]);
});

test("the example runs under azd, from the installed extension", async (context) => {
  const example = sshExample(await startSshServer(context));
  const azd = await requireAzd(context, example);
  await example.purvey("extension", "install", "purvey.dynamic");
  await azd("provision");
  expect(example.read(".azure/dev/.env")).toContain('GREETING="Hello, world"');
  await azd("down", "--force");
  expect(readdirSync(example.folder)).toEqual([]);
});

test("a copy of the source works in a project that has ssh2", async (context) => {
  const { projectPath, purvey, read, write } = sshExample(await startSshServer(context));
  const source = join(repositoryRoot, "packages/dynamic");
  for (const folder of ["common", "ssh"]) {
    cpSync(join(source, "src/resources", folder), join(projectPath, "infra", folder), { recursive: true });
  }
  write({ "infra/index.ts": read("infra/index.ts").replace("@purvey/dynamic/ssh", "./ssh"), "node_modules/.keep": "" });
  symlinkSync(join(source, "node_modules/ssh2"), join(projectPath, "node_modules/ssh2"));
  expect(await purvey("provision")).toContain("Hello, world");
});

test("the built package holds a working ssh2", async (context) => {
  const { address, hostKeys, userKey } = await startSshServer(context);
  const connection = { ...address, hostKey: hostKeys[0].public };
  const sandbox = createSandbox({
    "main.mjs": `import { RemoteExec } from "@purvey/dynamic/ssh";
      import { TestStack } from "@purvey/dynamic/testing";
      const program = () => ({ text: new RemoteExec("run", { connection: ${JSON.stringify(connection)}, create: "echo ran" }).stdout });
      console.log((await new TestStack().provision(program)).outputs.text);`,
  });
  const installed = join(sandbox.projectPath, "node_modules/@purvey/dynamic");
  cpSync(join(repositoryRoot, "dist/packages/dynamic"), installed, { recursive: true });
  const variables = { SSH_PRIVATE_KEY_FILE: userKey.file, SSH_PASSPHRASE: passphrase };
  expect((await sandbox.spawn(process.execPath, ["main.mjs"], { variables }).finished).output).toBe("ran\n");
});

async function onServer(context) {
  const server = await startSshServer(context);
  const config = { "ssh:privateKey": server.userKey.text, "ssh:passphrase": passphrase };
  const connection = { ...server.address, hostKey: server.hostKeys[0].public };
  const stack = new TestStack({ config });
  return {
    server,
    config,
    connection,
    stack,
    exec: (args = {}, options = {}) =>
      stack.provision(() => ({
        stdout: new RemoteExec("run", { connection, dir: server.home, create: "echo ran", ...args }, options).stdout,
      })),
    copy: (args) => stack.provision(() => void new CopyFile("file", { connection, ...args })),
  };
}

describe("host keys", () => {
  test("an unknown host is refused, and one in a hashed known_hosts is trusted by any of its keys", async (context) => {
    const { server, connection, exec } = await onServer(context);
    connection.hostKey = undefined;
    await expect(exec()).rejects.toMatchObject({
      code: "ssh_host_unknown",
      message: expect.stringContaining(server.hostKeys[0].fingerprint),
    });
    writeTree(process.env.HOME, {
      ".ssh/known_hosts": `[127.0.0.1]:${connection.port} ${server.hostKeys[1].public}\n`,
    });
    execFileSync("ssh-keygen", ["-Hf", join(process.env.HOME, ".ssh/known_hosts")], { stdio: "ignore" });
    expect((await exec()).outputs.stdout).toBe("ran");
  });

  test("another key than the given one is refused before anything runs", async (context) => {
    const { server, connection, exec } = await onServer(context);
    connection.hostKey = server.newKey("stranger").fingerprint;
    await expect(exec({ create: "touch ran" })).rejects.toMatchObject({ code: "ssh_host_changed" });
    expect(readdirSync(server.home)).toEqual([]);
  });

  test("first-use holds the host to its key, until the new key is given, which runs nothing", async (context) => {
    const { server, connection, exec, stack } = await onServer(context);
    const scripts = { create: "echo ran >> log", delete: "echo deleted >> log" };
    connection.hostKey = "first-use";
    await exec(scripts);
    server.hostKeys = [server.newKey("rebuilt")];
    await expect(exec({ ...scripts, triggers: [1] })).rejects.toMatchObject({ code: "ssh_host_changed" });
    await expect(stack.destroy()).rejects.toMatchObject({ code: "ssh_host_changed" });
    connection.hostKey = server.hostKeys[0].fingerprint;
    await exec(scripts);
    await stack.destroy();
    expect(server.read("log")).toBe("ran\ndeleted\n");
  });
});

describe("logging in", () => {
  test.for([
    ["no key", () => ({ "ssh:privateKey": "" }), "ssh_key_missing", 0],
    ["no passphrase", () => ({ "ssh:passphrase": "" }), "ssh_key_invalid", 0],
    ["a wrong passphrase", () => ({ "ssh:passphrase": "wrong" }), "ssh_key_invalid", 0],
    ["a public key", ({ userKey }) => ({ "ssh:privateKey": userKey.public }), "ssh_key_invalid", 0],
    [
      "a key in place of its path",
      ({ userKey }) => ({ "ssh:privateKey": "", "ssh:privateKeyFile": userKey.text }),
      "invalid_config",
      0,
    ],
    [
      "a key that the host does not list",
      ({ newKey }) => ({ "ssh:privateKey": newKey("other").text }),
      "ssh_login_refused",
      1,
    ],
  ])("with %s fails at once", async ([, settings, code, connections], context) => {
    const { server, config, exec } = await onServer(context);
    Object.assign(config, settings(server));
    const error = await exec().catch((error) => error);
    expect([error.code, server.connections]).toEqual([code, connections]);
    expect(error.message).not.toContain("PRIVATE KEY");
  });

  test("gives up on a host that stays down", async (context) => {
    const { server, config, exec } = await onServer(context);
    server.turnAway = Number.POSITIVE_INFINITY;
    config["ssh:waitSeconds"] = 0.5;
    await expect(exec()).rejects.toMatchObject({ code: "ssh_unreachable" });
  });

  test("takes a key file in UTF-16 with CRLF and blanks, from the settings that the connection names", async (context) => {
    const { server, config, connection, exec } = await onServer(context);
    writeTree(process.env.HOME, {
      key: Buffer.from(`\uFEFF${server.userKey.text.replaceAll("\n", " \r\n")}`, "utf16le"),
    });
    Object.assign(config, { "ssh:privateKey": "unused", "db:privateKeyFile": "~/key", "db:passphrase": passphrase });
    connection.credentials = "db";
    expect((await exec()).outputs.stdout).toBe("ran");
  });

  test("uses an agent when there is no key", async (context) => {
    const { server, config, exec } = await onServer(context);
    const socket = join(process.env.HOME, "agent");
    const agent = spawn(requireProgram(context, "ssh-agent"), ["-D", "-a", socket], { stdio: "ignore" });
    onTestFinished(() => void agent.kill());
    await expect.poll(() => existsSync(socket), patiently).toBe(true);
    vi.stubEnv("SSH_AUTH_SOCK", socket);
    const key = server.newKey("in-agent");
    writeTree("/", { [`${server.userKey.file}.pub`]: key.public });
    execFileSync("ssh-add", ["-q", key.file]);
    config["ssh:privateKey"] = "";
    expect((await exec()).outputs.stdout).toBe("ran");
  });

  test("refuses a key among the inputs, where it would be stored", async (context) => {
    const { connection, exec } = await onServer(context);
    connection.privateKey = "text";
    await expect(exec()).rejects.toThrow("connection.privateKey: is not one of host, port, user");
  });
});

describe("RemoteExec", () => {
  test("passes odd text as it is, and gives the command an empty stdin", async (context) => {
    const { exec } = await onServer(context);
    const odd = `it's "$HOME" \`id\` \\ ü\n} ; exit 9`;
    expect((await exec({ create: 'cat; printf %s "$status"', environment: { status: odd } })).outputs.stdout).toBe(odd);
    expect((await exec({ create: ["printf", "%s", odd] })).outputs.stdout).toBe(odd);
  });

  test("reports a failure with its output, and runs nothing if the folder is missing", async (context) => {
    const { server, exec } = await onServer(context);
    const failing = exec({ create: 'echo "bad $T" >&2; exit 7', environment: { T: secret("hunter22") } });
    await expect(failing).rejects.toThrow("exited with code 7:\nbad [secret]");
    await expect(exec({ dir: join(server.home, "missing"), create: "echo ran" })).rejects.toThrow(
      /code [12]:\n.*missing$/,
    );
  });

  test("stops what runs on the host when the call is aborted", async (context) => {
    const server = await startSshServer(context);
    const { start, write, folder } = sshExample(server);
    write({ "app/greet.sh": "#!/bin/sh\nsleep 600 & echo $! > pid; echo started; wait" });
    const run = start(["provision"]);
    await expect.poll(run.output, patiently).toContain("started");
    run.child.kill("SIGINT");
    expect((await run.finished).exitCode).not.toBe(0);
    await expect.poll(() => isRunning(readFileSync(join(folder, "pid"), "utf8").trim()), patiently).toBe(false);
  });

  test("leaves a service that the command started running, and does not wait for it", async (context) => {
    const { outputs } = await (await onServer(context)).exec({ create: "sleep 600 & echo $!" });
    onTestFinished(() => void process.kill(Number(outputs.stdout)));
    expect(isRunning(outputs.stdout)).toBe(true);
  });
});

describe("CopyFile", () => {
  test("copies bytes to an odd path, moves, and notices a file that is gone or opened up", async (context) => {
    const { server, stack, copy } = await onServer(context);
    const bytes = randomBytes(300_000);
    const source = join(temporaryDirectory({ data: bytes }), "data");
    const destination = "-a/it's * ü/$x";
    await copy({ source, destination });
    expect(readFileSync(join(server.home, destination)).equals(bytes)).toBe(true);
    expect(await actionsOf(stack.refresh())).toEqual([]);

    await copy({ source, destination: "moved", mode: "0640" });
    expect(readdirSync(join(server.home, "-a/it's * ü"))).toEqual([]);
    expect(await actionsOf(stack.refresh())).toEqual([]);
    chmodSync(join(server.home, "moved"), 0o666);
    expect(await actionsOf(stack.refresh())).toEqual(["drift"]);
    rmSync(join(server.home, "moved"));
    expect(await actionsOf(stack.refresh())).toEqual(["gone"]);
  });

  test("writes an empty file, and deletes one that is gone already", async (context) => {
    const { server, stack, copy } = await onServer(context);
    await copy({ content: "", destination: "empty" });
    expect(await actionsOf(stack.refresh())).toEqual([]);
    rmSync(join(server.home, "empty"));
    expect(await actionsOf(stack.destroy())).toEqual(["delete"]);
  });

  test("leaves no draft behind when it cannot put the file in place", async (context) => {
    const { server, copy } = await onServer(context);
    writeTree(server.home, { "folder/file": "" });
    await expect(copy({ content: "a", destination: "folder" })).rejects.toMatchObject({ code: "ssh_file_failed" });
    expect(readdirSync(server.home)).toEqual(["folder"]);
  });

  test.for([
    [{ source: "no-such-file" }, "there is no file no-such-file"],
    [{}, "give either this or content"],
    [{ content: "", mode: 0o644 }, "mode: must be permissions in octal"],
    [{ content: "", destination: "~/a" }, 'without "~"'],
    [{ content: "", connection: undefined }, "connection: must be an object"],
  ])("refuses %j", async ([args, message]) => {
    const connection = { host: "127.0.0.1", user: "nobody" };
    const program = () => void new CopyFile("file", { connection, destination: "a", ...args });
    await expect(new TestStack().provision(program)).rejects.toThrow(message);
  });
});
