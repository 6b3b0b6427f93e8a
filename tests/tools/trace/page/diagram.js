// What the diagram draws, and that all of it can be read.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { press, root, sentence, stepUntil, testdata, testPage } from "./browser.js";
import { text, texts, visit, walk } from "./browser.js";

await testPage("draws each live goroutine once", ["samples/philosophers.go"], async (page) => {
  await press(page, "l");
  const live = new Set();
  for (const { sentence, names } of await walk(page)) {
    const born = sentence.match(/^(G1) was created|new goroutine, (G\d+)/);
    if (born) live.add(born[1] ?? born[2]);
    live.delete(sentence.match(/^(G\d+) ended$/)?.[1]);
    const drawn = names.filter((name) => name.startsWith("G"));
    assert.deepEqual(drawn.sort(), [...live].sort(), sentence);
  }
});

const full = ["--seed", "1", `${testdata}/full.go`];

await testPage("takes a waiter out of its queue as it is served", full, async (page) => {
  const buffer = () => texts(page, '[data-spot="buffer 1"] .value');
  const sendq = () => texts(page, '[data-spot="sendq 1"] [data-g]');
  await stepUntil(page, /parked until it can send on shelf/);
  assert.deepEqual(await buffer(), ['"rye"', '"spelt"', '"sourdough"']);
  assert.deepEqual(await sendq(), ["G1"]);
  await stepUntil(page, /filled the gap/);
  assert.equal(
    await sentence(page),
    'G2 took "rye" from the buffer of shelf, and "brioche" from G1 filled the gap',
  );
  assert.deepEqual(await buffer(), ['"spelt"', '"sourdough"', '"brioche"']);
  assert.deepEqual(await sendq(), []);
  assert.equal(await text(page, '[data-spot="Parked"]'), "G1served, soon to wake");
  await stepUntil(page, /G1 took/);
  assert.equal(
    await sentence(page),
    'G1 took "spelt" from the buffer of shelf, which now holds 2 values',
  );
});

const crowd = ["--seed", "1", `${testdata}/crowd.go`];

await testPage("opens long queues and buffers, and empties a closed recvq", crowd, async (page) => {
  const count = async (selector) => (await texts(page, selector)).length;
  await stepUntil(page, /now holds 20 values/);
  for (const [box, member] of [
    ['[data-spot="recvq 1"]', "[data-g]"],
    ['[data-spot="buffer 2"]', ".value"],
  ]) {
    assert.equal(await count(`${box} ${member}`), 6);
    assert.equal(await text(page, `${box} .fold`), "+14 more");
    await page.click(`${box} .fold`);
    assert.equal(await count(`${box} ${member}`), 20);
    await press(page, "ArrowRight", "ArrowLeft");
    assert.equal(await count(`${box} ${member}`), 20);
    await page.click(`${box} .fold`);
    assert.equal(await count(`${box} ${member}`), 6);
  }
  await stepUntil(page, /G1 closed gate/);
  assert.equal(await count('[data-spot="recvq 1"] [data-g]'), 0);
});

await testPage("keeps long values inside their column", crowd, async (page) => {
  await stepUntil(page, /now holds 20 values/);
  const overhangs = await page.$$eval(".value", (values) =>
    values.map((value) => {
      const [own, box] = [value, value.parentElement].map((each) => each.getBoundingClientRect());
      return own.right > box.right || value.scrollWidth > value.clientWidth;
    }),
  );
  assert.deepEqual(overhangs, Array(6).fill(false));
});

await testPage("shows a steal, and all of a long one", [`${testdata}/thief.go`], async (page) => {
  await visit(page, "steal");
  await stepUntil(page, /stole .* more from/);
  const card = (p) => `.processor:nth-child(${Number(p) + 1})`;
  const [, thief, victim] = (await sentence(page)).match(/^P(.) had no work .* from P(.)$/);
  await page.click("#sentence .fold");
  const names = (await sentence(page)).match(/G\d+/g).sort();
  assert.ok(names.length > 6);
  for (let more; (more = await page.$('#machine [data-way="more"]'));) await more.click();
  assert.deepEqual((await texts(page, `${card(thief)} .moved`)).sort(), names);
  assert.deepEqual((await texts(page, `${card(victim)} .ghost.g`)).sort(), names);
  assert.ok((await page.$$("#arrows > path")).length > 0);
});

await testPage("lists idle Ps when there are many", [`${testdata}/wide.go`], async (page) => {
  await press(page, "End");
  const listed = (await text(page, '[data-spot="Resting"]')).split(" ");
  assert.ok(listed.includes("P15"));
  assert.equal(listed.length + (await page.$$(".processor")).length, 16);
});

await testPage("shows a hand-off", ["samples/blocking_call.go"], async (page) => {
  await visit(page, "hand-off");
  assert.deepEqual(await texts(page, '[data-spot="Blocked"] [data-name]'), ["M0", "G1"]);
  assert.deepEqual(await texts(page, '[data-spot="Thread 0"] [data-name]'), []);
  assert.match(await text(page, "#source .marked"), /syscall\.Read/);
  await stepUntil(page, /took over P0/);
  assert.deepEqual(await texts(page, '[data-spot="Thread 0"] [data-name]'), ["M1"]);
});

await testPage("shows the program's words as text", [`${testdata}/markup.go`], async (page) => {
  const source = readFileSync(join(root, testdata, "markup.go"), "utf8");
  assert.deepEqual(await texts(page, "#source div"), source.split("\n"));
  await stepUntil(page, /now holds 3/);
  assert.equal(
    await sentence(page),
    'G1 put "{g}\\xff" in the buffer of boxes["<b>"], which now holds 3 values',
  );
  assert.deepEqual((await texts(page, ".value")).slice(0, 2), [
    '"</script><img src=x>"',
    '"<!--<script>"',
  ]);
  await page.click("#go-to-end");
  assert.equal(await sentence(page), "G1 crashed the program: panic: </script><img src=x>{g}");
  await page.click("#summary-tab");
  assert.equal((await page.$$("img, b b, script")).length, 1);
});
