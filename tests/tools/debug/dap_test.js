// Drives `minigo dap` with the client that VS Code's own adapters are tested with.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import test from "node:test";
import { fileURLToPath } from "node:url";
import support from "@vscode/debugadapter-testsupport";

const minigo = path.resolve(process.env.MINIGO);
const testdata = fileURLToPath(new URL("testdata", import.meta.url));

function lineOf(file, mark) {
  return fs.readFileSync(file, "utf8").split("\n").findIndex((line) => line.endsWith(`// ${mark}`)) + 1;
}

// An adapter in a copy of testdata, with a client that has been initialised.
class Editor {
  constructor(t) {
    this.folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "minigo dap é")));
    fs.cpSync(testdata, this.folder, { recursive: true });
    this.adapter = spawn(minigo, ["dap"], { cwd: this.folder });
    this.client = new support.DebugClient("", "", "go");
    this.client.connect(this.adapter.stdout, this.adapter.stdin);
    this.raw = [];
    this.adapter.stdout.on("data", (bytes) => this.raw.push(bytes));
    this.output = { stdout: "", stderr: "", console: "" };
    this.client.on("output", ({ body }) => (this.output[body.category] += body.output));
    t.after(() => {
      this.adapter.kill();
      fs.rmSync(this.folder, { recursive: true });
    });
  }

  file(name) {
    return path.join(this.folder, name);
  }

  async ask(command, parameters) {
    return (await this.client.send(command, parameters)).body;
  }

  async launch(parameters) {
    const capabilities = (await this.client.initializeRequest()).body;
    await Promise.all([once(this.client, "initialized"), this.client.launchRequest(parameters)]);
    return capabilities;
  }

  async setBreakpoints(name, ...breakpoints) {
    const file = this.file(name);
    const located = breakpoints.map(({ mark, ...rest }) => ({ line: lineOf(file, mark), ...rest }));
    return (await this.ask("setBreakpoints", { source: { path: file }, breakpoints: located })).breakpoints;
  }

  // Makes the request, and returns the stop with the innermost frame that has source.
  async move(command) {
    const threadId = this.stop?.threadId ?? 1;
    const [[event]] = await Promise.all([once(this.client, "stopped"), this.ask(command, { threadId })]);
    const { stackFrames } = await this.ask("stackTrace", { threadId: event.body.threadId });
    return (this.stop = { ...event.body, frame: stackFrames.find((frame) => frame.source) });
  }

  assertAt(reason, name, mark) {
    const { source, line } = this.stop.frame;
    const file = this.file(name);
    assert.deepEqual([this.stop.reason, source.path, line], [reason, file, lineOf(file, mark)]);
  }

  async children({ variablesReference }) {
    const { variables } = await this.ask("variables", { variablesReference });
    return Object.fromEntries(variables.map((variable) => [variable.name, variable]));
  }

  async locals() {
    return this.children((await this.ask("scopes", { frameId: this.stop.frame.id })).scopes[0]);
  }

  async evaluate(expression) {
    return (await this.ask("evaluate", { expression, frameId: this.stop.frame.id })).result;
  }

  // Fails unless all that the adapter has written is whole messages.
  messages() {
    const found = [];
    for (let rest = Buffer.concat(this.raw); rest.length > 0; ) {
      const [header, length] = /^Content-Length: (\d+)\r\n\r\n/.exec(rest.toString("latin1", 0, 40));
      found.push(JSON.parse(rest.subarray(header.length, header.length + Number(length))));
      rest = rest.subarray(header.length + Number(length));
    }
    return found;
  }
}

function explore(folder, ...words) {
  return JSON.parse(spawnSync(minigo, words, { cwd: folder }).stdout);
}

test("goes from a finding to its cause in another goroutine", async (t) => {
  const editor = new Editor(t);
  const { seed } = explore(editor.folder, "explore", "--json", "shutdown.go");
  const capabilities = await editor.launch({ mode: "debug", program: editor.file("shutdown.go"), seed });
  assert.ok(capabilities.supportsStepBack);

  await editor.move("configurationDone");
  editor.assertAt("exception", "shutdown.go", "use");
  assert.match((await editor.ask("exceptionInfo", { threadId: 1 })).description, /nil pointer/);
  const { s } = await editor.locals();
  assert.equal((await editor.children(s)).conn.value, "*main.connection nil");

  const { dataId } = await editor.ask("dataBreakpointInfo", { variablesReference: s.variablesReference, name: "conn" });
  await editor.ask("setDataBreakpoints", { breakpoints: [{ dataId, accessType: "write" }] });
  const { threadId } = await editor.move("reverseContinue");
  editor.assertAt("data breakpoint", "shutdown.go", "cause");
  assert.equal(threadId, 2);
  const { reason, attempt, old } = await editor.locals();
  assert.deepEqual([reason.value, attempt.value, old.type], ['"idle"', "3", "*main.connection"]);
  const { threads } = await editor.ask("threads");
  assert.match(threads.find(({ id }) => id === 2).name, /stop/);

  await editor.ask("setDataBreakpoints", { breakpoints: [] });
  await editor.move("continue");
  editor.assertAt("exception", "shutdown.go", "use");
  assert.equal(editor.output.stdout.match(/starting/g).length, 1);
  const [[exited]] = await Promise.all([once(editor.client, "exited"), editor.ask("continue", { threadId: 1 })]);
  assert.equal(exited.body.exitCode, 2);
});

test("debugs a test under the seed that its search found", async (t) => {
  const editor = new Editor(t);
  const program = editor.file("stock");
  const { seed } = explore(program, "test", "--explore", "--json", "-run", "TestLastItem");
  await editor.launch({ mode: "test", program, args: ["-test.run", "^TestLastItem$"], seed });
  await editor.move("configurationDone");
  editor.assertAt("exception", "stock/stock_test.go", "panic");
  await editor.setBreakpoints("stock/stock.go", { mark: "take" });
  await editor.move("reverseContinue");
  editor.assertAt("breakpoint", "stock/stock.go", "take");
});

test("follows a schedule that a search has saved", async (t) => {
  const editor = new Editor(t);
  const schedule = editor.file("bug.schedule");
  explore(editor.folder, "explore", "--json", "--save", schedule, "shutdown.go");
  await editor.launch({ program: editor.file("shutdown.go"), schedule });
  await editor.move("configurationDone");
  editor.assertAt("exception", "shutdown.go", "use");
});

test("steps forwards and back", async (t) => {
  const editor = new Editor(t);
  await editor.launch({ program: editor.file("steps.go"), seed: "1", stopOnEntry: true });
  const set = await editor.setBreakpoints("steps.go", { mark: "add", condition: "i == 2" }, { mark: "none" });
  assert.deepEqual(set.map(({ verified }) => verified), [true, false]);
  for (const [command, reason, mark, total] of [
    ["configurationDone", "entry", "main"],
    ["continue", "breakpoint", "add", "1"],
    ["stepIn", "step", "square"],
    ["stepOut", "step", "add", "1"],
    ["next", "step", "loop", "5"],
    ["stepBack", "breakpoint", "add", "1"],
    ["stepBack", "step", "loop", "1"],
    ["reverseContinue", "entry", "main"],
  ]) {
    await editor.move(command);
    editor.assertAt(reason, "steps.go", mark);
    if (total) assert.equal(await editor.evaluate("total"), total);
  }
  await editor.ask("setFunctionBreakpoints", { breakpoints: [{ name: "main.square" }] });
  await editor.move("continue");
  editor.assertAt("function breakpoint", "steps.go", "square");
});

test("what the program and its children print becomes events, once", async (t) => {
  const editor = new Editor(t);
  await editor.launch({ program: editor.file("effects.go"), seed: 1 });
  await editor.setBreakpoints("effects.go", { mark: "end" });
  for (const command of ["configurationDone", "reverseContinue", "continue"]) await editor.move(command);
  assert.equal(editor.output.stdout, "begin\nContent-Length: 2\r\n\r\n{}\ufffd");
  assert.equal(editor.output.stderr, "to stderr\n");
  assert.ok(editor.messages().every(({ type }) => type === "event" || type === "response"));
});

test("a running program takes new breakpoints, a pause and a disconnect", async (t) => {
  const editor = new Editor(t);
  await editor.launch({ program: editor.file("long_run.go"), seed: 1 });
  await Promise.all([once(editor.client, "output"), editor.ask("configurationDone")]);
  assert.equal((await editor.ask("threads")).threads[0].id, 1);
  assert.equal((await editor.move("pause")).reason, "pause");
  await editor.ask("continue", { threadId: 1 });
  const [[{ body }]] = await Promise.all([
    once(editor.client, "stopped"),
    editor.setBreakpoints("long_run.go", { mark: "turn" }),
  ]);
  assert.equal(body.reason, "breakpoint");
  await editor.setBreakpoints("long_run.go");
  await editor.ask("continue", { threadId: 1 });
  const [[code]] = await Promise.all([once(editor.adapter, "exit"), editor.ask("disconnect")]);
  assert.equal(code, 0);
});

test("a malformed message or a bad expression gets an error, and it goes on", async (t) => {
  const editor = new Editor(t);
  const framed = (text) => `Content-Length: ${text.length}\r\n\r\n${text}`;
  const malformed = [
    framed("{not json"),
    framed("[]"),
    framed("[".repeat(100000) + "]".repeat(100000)),
    framed('{"seq":900,"type":"request"}'),
    framed('{"seq":901,"type":"request","command":"launch","arguments":7}'),
    "Content-Length: many\r\n\r\n",
    "Content-Length: 99999999999\r\n\r\n",
    "nonsense\r\n\r\n",
  ];
  editor.adapter.stdin.write(malformed.join(""));
  await assert.rejects(editor.ask("threads"), /no program has been launched/);
  assert.equal(editor.messages().filter(({ success }) => !success).length, malformed.length + 1);

  fs.writeFileSync(editor.file("wrong.go"), "package main\nfunc main() { x }\n");
  const program = editor.file("steps.go");
  await assert.rejects(editor.ask("launch", { program: editor.file("wrong.go") }), /undefined: x/);
  await assert.rejects(editor.ask("launch", { program, mode: "exec" }), /mode must be/);
  await assert.rejects(editor.ask("launch", { program, seed: -1 }), /not a whole number/);
  await editor.launch({ program, seed: 1, stopOnEntry: true });
  await editor.move("configurationDone");
  await assert.rejects(editor.evaluate("1 +"), /syntax error/);
  await assert.rejects(editor.evaluate("missing"), /undefined: missing/);
  await assert.rejects(editor.ask("variables", { variablesReference: 999 }), /no such variable/);
  await assert.rejects(editor.ask("stackTrace", { threadId: "x" }), /wrong arguments/);
  await assert.rejects(editor.ask("next", { threadId: 99 }), /no goroutine 99/);
  await assert.rejects(editor.ask("disassemble"), /not supported/);
  await editor.move("next");
  editor.assertAt("step", "steps.go", "total");
});
