// The end of a run: panics, deadlocks, and a trace that has dropped its first events.
import assert from "node:assert/strict";
import test from "node:test";
import { isShown, press, record, sentence, stepOf, testdata, testPage } from "./browser.js";
import { text, texts, walk, withPage } from "./browser.js";

// The page indents by its style, and leaves the folders out of a line's name.
const linesOf = (report) =>
  report
    .trimEnd()
    .split("\n")
    .map((line) => line.trimStart().replaceAll(`${testdata}/`, ""));

const latePanic = [`${testdata}/late_panic.go`, "30000"];

await testPage("shows a panic that comes after 30,000 sends", latePanic, async (page, stderr) => {
  assert.match(await text(page, "#dropped"), /kept the last 50000 events/);
  assert.equal(await stepOf(page), 0);
  assert.match(await sentence(page), /^The trace begins here/);
  assert.match(await text(page, ".locks"), /ledgerG1sincelate_panic\.go:\d+G2/);
  assert.ok(!(await isShown(page, "#report")));

  const [, id] = stderr.match(/goroutine (\d+) \[running\]/);
  assert.equal(await text(page, "#ending"), `G${id} main.work: panic: job 30000 is bad`);
  assert.equal(await text(page, "#go-to-end"), "Go to the panic");
  await page.click("#go-to-end");
  assert.equal(await sentence(page), `G${id} crashed the program: panic: job 30000 is bad`);
  assert.match(await text(page, "#source .marked"), /panic\(/);
  assert.deepEqual(await texts(page, "#report p"), linesOf(stderr));
  await page.click("#report p:last-child .link");
  assert.match(await text(page, "#source .marked"), /go work\(/);
});

const deadlock = ["--seed", "1", `${testdata}/deadlock.go`];

await testPage("explains a deadlock, with who holds each lock", deadlock, async (page, stderr) => {
  assert.equal(await text(page, "#go-to-end"), "Go to the deadlock");
  await page.click("#go-to-end");
  assert.match(await sentence(page), /all goroutines are asleep - deadlock!$/);
  const waits = stderr.split("Who waits for what:\n\n")[1].trimEnd();
  assert.match(waits, /The cycle: /);
  assert.deepEqual(await texts(page, "#report > .lines p"), linesOf(waits));

  // Twenty bystanders queued first, but the two of the cycle are not among the "more".
  const [left, right] = await texts(page, '[data-spot^="holders"] [data-g]');
  assert.deepEqual([left, right], ["G2", "G3"]);
  assert.deepEqual(await texts(page, ".locks > b"), ["left", "right"]);
  const [forLeft, forRight] = await texts(page, '[data-spot^="waiters"]');
  assert.match(forLeft, /\+14 moreG3$/);
  assert.equal(forRight, "G2");

  await page.click('#report [data-g="3"]');
  assert.match(await text(page, "#source .marked"), /second\.Lock\(\)/);
  await page.click('[data-spot^="holders"] .link');
  assert.match(await text(page, "#source .marked"), /first\.Lock\(\)/);
});

await testPage("ends a run that went well at no line", ["samples/bakery.go"], async (page) => {
  assert.equal(await text(page, "#ending"), "The program exited with code 0.");
  await page.click("#go-to-end");
  assert.equal(await sentence(page), "G1 ended the program");
  assert.deepEqual(await texts(page, "#source .marked"), []);
  assert.ok(!(await isShown(page, "#report")));
});

async function pictures(words) {
  let steps;
  await withPage(record("trace.html", words).path, async (page) => {
    await press(page, "l");
    steps = await walk(page);
  });
  return steps;
}

await test("draws the same machine whether or not the first events were dropped", async () => {
  const whole = await pictures(deadlock);
  for (const limit of [1, 2, 9, 60, 111]) {
    const tail = await pictures(["--trace-events", String(limit), ...deadlock]);
    // An empty channel that is never used again is left out of an opening.
    const picture = ({ boxes, rows }) => ({
      boxes,
      rows: Object.fromEntries(Object.entries(rows).filter(([, row]) => row.flat().length > 0)),
    });
    assert.deepEqual(tail.map(picture), whole.slice(-tail.length).map(picture), `limit ${limit}`);
  }
});

await test("opens in the midst of threads, system calls and timers", async () => {
  for (const program of ["samples/thread_per_call.go", "samples/work_stealing.go"]) {
    for (const { sentence, names } of await pictures(["--trace-events", "70", program])) {
      assert.equal(new Set(names).size, names.length, sentence);
      assert.ok(names.includes("M0"), sentence);
    }
  }
});
