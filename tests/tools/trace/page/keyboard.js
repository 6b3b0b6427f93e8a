// Using the page without a mouse, and coming back to it.
import assert from "node:assert/strict";
import { isShown, lanes, press, sentence, stepOf, stepUntil } from "./browser.js";
import { testdata, testPage, text } from "./browser.js";

const sleepSort = ["--seed", "1", "samples/sleep_sort.go"];

const focused = (page) =>
  page.evaluate(() => document.activeElement.id || document.activeElement.textContent);

await testPage("keeps the focus on a G through Enter and steps", sleepSort, async (page) => {
  await stepUntil(page, /new goroutine, G3$/);
  await page.focus('#machine [data-g="3"]');
  await press(page, "ArrowRight");
  assert.equal(await focused(page), "G3");
  await press(page, "Enter");
  assert.match(await text(page, "#following"), /^Following G3 /);
  assert.equal(await focused(page), "G3");
  await press(page, "End"); // It has ended, and is no longer drawn.
  assert.equal(await focused(page), "machine");

  await page.focus('#sentence [data-g="3"]');
  await press(page, "ArrowLeft");
  assert.equal(await focused(page), "G3");
  await page.focus("#following");
  await press(page, "Enter");
  assert.equal(await focused(page), "machine");
});

const crowd = ["--seed", "1", `${testdata}/crowd.go`];

await testPage("keeps the focus on a list that Enter opens", crowd, async (page) => {
  await stepUntil(page, /now holds 20 values/);
  await page.focus('[data-spot="recvq 1"] .fold');
  await press(page, "Enter");
  assert.equal(await focused(page), "fewer");
});

await testPage("takes Home and End to the followed G's first and last", sleepSort, async (page) => {
  await stepUntil(page, /The seed chose G3/);
  await page.click('#sentence [data-g="3"]');
  await press(page, "End");
  assert.equal(await sentence(page), "G3 ended");
  await press(page, "Home");
  assert.equal(await sentence(page), "G1 started a new goroutine, G3");
  await press(page, "Escape", "Home");
  assert.equal(await stepOf(page), 0);
});

await testPage("leaves the speed menu and the source their keys", crowd, async (page) => {
  const start = await stepOf(page);
  await page.focus("#speed");
  await press(page, "End");
  assert.equal(await page.$eval("#speed", (menu) => menu.value), "200");
  await press(page, "Home");
  assert.equal(await page.$eval("#speed", (menu) => menu.value), "1");

  await page.focus("#summary-tab");
  await press(page, "Tab");
  assert.equal(await focused(page), "source");
  await press(page, "ArrowRight");
  await page.waitForFunction(() => document.getElementById("source").scrollLeft > 0);
  await press(page, "End");
  await page.waitForFunction(() => document.getElementById("source").scrollTop > 0);
  assert.equal(await stepOf(page), start);
  await press(page, "Escape", "ArrowRight");
  assert.equal(await stepOf(page), start + 1);
});

await testPage("comes back to its position after a reload", sleepSort, async (page) => {
  await stepUntil(page, /The seed chose G3/);
  await page.click('#sentence [data-g="3"]');
  await press(page, "ArrowRight", "g", "l", "+", "+");
  const view = async () => [
    ...(await Promise.all(["#position", "#following"].map((id) => text(page, id)))),
    await lanes(page),
    await page.$eval("#library", (box) => box.checked),
    await page.evaluate(() => location.hash),
  ];
  await page.waitForFunction(() => location.hash.includes("width"));
  const before = await view();
  await page.reload();
  assert.deepEqual(await view(), before);
  assert.doesNotMatch(await text(page, "#range"), /^step 0 to step \d{3}/);

  await page.evaluate(() => (location.hash = "step=99999999&follow=77&lanes=X&from=-1&width=no"));
  await page.waitForFunction(() => document.getElementById("following").hidden);
  assert.equal(await sentence(page), "G1 ended the program");
  assert.ok(await isShown(page, "#drawing"));
});
