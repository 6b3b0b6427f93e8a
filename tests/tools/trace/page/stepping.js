// The cursor, the timeline and the summary.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { isFirefox, isShown, lanes, painting, press, record, sentence } from "./browser.js";
import { stepOf, stepUntil, testdata, testPage, text, texts, visit, walk } from "./browser.js";

const bakery = ["--seed", "1", "samples/bakery.go"];
const sleepSort = ["--seed", "1", "samples/sleep_sort.go"];

const rangeOf = async (page) => (await text(page, "#range")).match(/[\d.]+/g).map(Number);
const drawing = (page) => page.$eval("#machine", (machine) => machine.innerHTML);

await testPage("steps by button and by key, and back again", bakery, async (page) => {
  await press(page, "l");
  const [start, told, drawn] = [await stepOf(page), await sentence(page), await drawing(page)];
  await page.click("#step");
  assert.equal(await sentence(page), "G1 made shelf, a channel with room for 3");
  assert.match(await text(page, "#source .marked"), /shelf := make/);
  await page.keyboard.down("Shift");
  await press(page, "ArrowRight");
  assert.equal(await stepOf(page), start + 11);
  await press(page, "ArrowLeft");
  await page.keyboard.up("Shift");
  await page.click("#back");
  assert.equal(await sentence(page), told);
  assert.equal(await drawing(page), drawn);
});

for (const words of [sleepSort, bakery]) {
  await testPage(`tells the text form's sentences for ${words.at(-1)}`, words, async (page) => {
    const lines = readFileSync(record("trace.txt", words).path, "utf8").split("\n").slice(0, -2);
    await press(page, "l");
    assert.deepEqual(
      (await walk(page)).map((step) => step.sentence),
      lines.map((line) => line.split(/ {2,}/).at(line.endsWith(")") ? -2 : -1)),
    );
  });
}

await testPage("plays, pauses and stops at the end", bakery, async (page) => {
  const start = await stepOf(page);
  await press(page, "Space");
  await page.waitForFunction(
    (step) => Number(document.querySelector("#nearby .current").dataset.step) > step,
    {},
    start + 2,
  );
  await page.click("#play");
  const paused = await stepOf(page);
  await new Promise((resolve) => setTimeout(resolve, 700));
  assert.equal(await stepOf(page), paused);
  await page.select("#speed", "200");
  await page.click("#play");
  await page.waitForFunction(() => document.getElementById("play").textContent === "Play");
  assert.match(await text(page, "#position"), /The program exited with code 0/);
});

await testPage("zooms, pans and changes lanes", ["samples/ping_pong.go"], async (page) => {
  const [, whole] = await rangeOf(page);
  const paintings = new Set([await painting(page)]);
  const box = await (await page.$("#canvas")).boundingBox();
  const [x, y] = [Math.round(box.x), Math.round(box.y)];
  await page.mouse.move(x + 700, y + 30);
  await page.mouse.wheel({ deltaY: -400 });
  await page.waitForFunction(() => !document.getElementById("range").value.startsWith("step 0 "));
  const [from, to] = await rangeOf(page);
  assert.ok(to - from < whole / 3);
  paintings.add(await painting(page));

  const step = await stepOf(page);
  await page.mouse.down();
  await page.mouse.move(x + 400, y + 30, { steps: 3 });
  await page.mouse.up();
  assert.ok((await rangeOf(page))[0] > from);
  assert.equal(await stepOf(page), step);
  await page.mouse.click(x + 400, y + 8);
  assert.ok((await stepOf(page)) > from);

  await page.click("#fit");
  assert.deepEqual(await rangeOf(page), [0, whole]);
  for (const key of ["m", "g", "+"]) {
    await press(page, key);
    paintings.add(await painting(page));
  }
  await page.select("#axis", "time");
  assert.match(await text(page, "#range"), /^0 ms to [\d.]+ ms$/);
  assert.equal(paintings.add(await painting(page)).size, 6);
});

await testPage("follows a goroutine that is clicked", sleepSort, async (page) => {
  await stepUntil(page, /new goroutine, G3$/);
  await page.click('#machine [data-g="3"]');
  assert.match(await text(page, "#following"), /^Following G3 /);
  assert.deepEqual(await texts(page, "#machine .followed"), ["G3"]);
  const steps = await walk(page);
  for (const step of steps) assert.match(step.sentence, /\bG3\b/);
  assert.equal(steps.at(-1).sentence, "G3 ended");
  await press(page, "Escape");
  assert.ok(!(await isShown(page, "#following")));
});

await testPage("sums up where the time went", ["samples/blocking_call.go"], async (page) => {
  await page.click("#summary-tab");
  const row = (await texts(page, ".blocked tr")).findIndex((each) => each.includes("time.Sleep"));
  const sleeping = await texts(page, `.blocked tr:nth-child(${row + 1}) td`);
  assert.equal(sleeping[1], "3");
  assert.ok(
    sleeping[2].endsWith(" s") || (sleeping[2].endsWith(" ms") && parseFloat(sleeping[2]) > 10),
  );
  assert.equal((await texts(page, '.goroutines tr:has([data-g="2"]) td'))[3], sleeping[2]);
  await page.click(`.blocked tr:nth-child(${row + 1}) button`);
  assert.match(await text(page, "#source .marked"), /time\.Sleep/);
});

await testPage(
  "shows the collector's phases and workers",
  [`${testdata}/heap.go`],
  async (page) => {
    assert.equal(await lanes(page), "Lanes: collector, P0, P1");
    await visit(page, "collection");
    assert.equal(await text(page, ".banner"), "The world is stopped, to start a collection.");
    await stepUntil(page, /marks beside the program/);
    await stepUntil(page, /began to mark/);
    assert.equal(await text(page, ".banner"), "The collector is marking beside the program.");
    assert.match(await text(page, ".processor.active h2"), /^P. marking (while|to|in) /);
    await stepUntil(page, /to finish marking/);
    assert.equal(await text(page, ".banner"), "The world is stopped, to finish marking.");
    await stepUntil(page, /Marking ended/);
    assert.equal(await text(page, ".banner"), "The heap is being swept beside the program.");
    await stepUntil(page, /last of the heap was swept/);
  },
);

await testPage("has two themes, and fits a laptop", ["samples/work_stealing.go"], async (page) => {
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const [light, dark] = ["rgb(243, 244, 247)", "rgb(18, 22, 29)"];
  assert.equal(await background(), light);
  await page.click("#theme");
  assert.equal(await background(), dark);
  const size = await page.$eval("html", (html) => [html.scrollWidth, html.scrollHeight]);
  assert.deepEqual(size, [1280, 720]);
  if (isFirefox) return; // Its driver cannot pretend to have a preference.
  await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "dark" }]);
  await page.reload();
  assert.equal(await background(), dark);
});

const large = ["--seed", "1", "--trace-events", "1000000", `${testdata}/late_panic.go`, "300000"];

await testPage("opens a million events", large, async (page) => {
  assert.match(await text(page, "#dropped"), /kept the last 1000000 events and dropped the \d+/);
  await press(page, "End");
  assert.ok((await stepOf(page)) > 900_000);
});
