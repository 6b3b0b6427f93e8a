// Drives the trace page in headless Chromium. $MINIGO and $CHROMIUM name the two programs.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const root = fileURLToPath(new URL("../../../", import.meta.url));
const testdata = "tests/tools/trace/testdata";
const scratch = mkdtempSync(join(tmpdir(), "minigo-trace-"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });

function record(name, words) {
  const path = join(scratch, name);
  const options = { cwd: root, stdio: "ignore", env: { GOMAXPROCS: "2" } };
  execFileSync(process.env.MINIGO, ["run", "--trace", path, ...words], options);
  return path;
}

// Every test also checks that its page logged nothing and asked for nothing but itself.
function testPage(name, words, body, options = {}) {
  return test(name, async () => {
    const url = pathToFileURL(record("trace.html", words)).href;
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, ...options });
    const complaints = [];
    const requests = [];
    page.on("console", (message) => complaints.push(message.text()));
    page.on("pageerror", (error) => complaints.push(error.stack));
    page.on("request", (request) => requests.push(request.url()));
    await page.goto(url, { timeout: 120_000 });
    await body(page);
    await painting(page);
    assert.deepEqual(complaints, []);
    assert.deepEqual(requests, [url]);
    await page.close();
  });
}

const sentence = (page) => page.textContent("#sentence");
const texts = (page, selector) => page.locator(selector).allTextContents();
const stepOf = async (page) => Number((await page.textContent("#position")).split(" ")[1]);
const rangeOf = async (page) => (await page.textContent("#range")).match(/[\d.]+/g).map(Number);
const visit = (page, landmark) => page.click(`#landmarks button:has-text("${landmark}")`);
const painting = (page) =>
  page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    return document.getElementById("canvas").toDataURL();
  });

async function stepUntil(page, pattern) {
  while (!pattern.test(await sentence(page))) {
    const before = await stepOf(page);
    await page.keyboard.press("ArrowRight");
    assert.notEqual(await stepOf(page), before, `no step matches ${pattern}`);
  }
}

// Steps through the whole trace inside the page, and returns what the diagram showed each time.
const walk = (page) =>
  page.evaluate(() => {
    const text = (id) => document.getElementById(id).textContent;
    document.dispatchEvent(new KeyboardEvent("keydown", { key: "Home" }));
    const steps = [];
    for (
      let position = "";
      position !== text("position");
      document.getElementById("step").click()
    ) {
      position = text("position");
      const chips = [...document.querySelectorAll("#machine [data-name]")];
      steps.push({ sentence: text("sentence"), names: chips.map((chip) => chip.textContent) });
    }
    return steps;
  });

const bakery = ["--seed", "1", "samples/bakery.go"];

await testPage("steps by button and by key, and back again", bakery, async (page) => {
  const [start, told] = [await stepOf(page), await sentence(page)];
  const drawn = await page.innerHTML("#machine");
  await page.click("#step");
  assert.equal(await sentence(page), "G1 made shelf, a channel with room for 3");
  assert.match(await page.textContent("#source .marked"), /shelf := make/);
  await page.keyboard.press("Shift+ArrowRight");
  assert.equal(await stepOf(page), start + 11);
  await page.keyboard.press("Shift+ArrowLeft");
  await page.click("#back");
  assert.equal(await sentence(page), told);
  assert.equal(await page.innerHTML("#machine"), drawn);
});

const sleepSort = ["--seed", "1", "samples/sleep_sort.go"];

await testPage("tells the same sentences as the text form", sleepSort, async (page) => {
  const lines = readFileSync(record("trace.txt", sleepSort), "utf8").split("\n").slice(0, -2);
  const told = (await walk(page)).map((step) => step.sentence);
  assert.deepEqual(
    told,
    lines.map((line) => line.split(/ {2,}/).at(line.endsWith(")") ? -2 : -1)),
  );
});

await testPage(
  "draws each live goroutine exactly once",
  ["samples/philosophers.go"],
  async (page) => {
    const live = new Set();
    for (const { sentence, names } of await walk(page)) {
      const born = sentence.match(/^(G1) was created|new goroutine, (G\d+)/);
      if (born) live.add(born[1] ?? born[2]);
      live.delete(sentence.match(/^(G\d+) ended$/)?.[1]);
      const drawn = names.filter((name) => name.startsWith("G"));
      assert.deepEqual(drawn.sort(), [...live].sort(), sentence);
    }
  },
);

await testPage("plays, pauses and stops at the end", bakery, async (page) => {
  const start = await stepOf(page);
  await page.keyboard.press("Space");
  await page.waitForSelector(`#nearby [data-step="${start + 5}"]`);
  await page.click("#play");
  const paused = await stepOf(page);
  await page.waitForTimeout(700);
  assert.equal(await stepOf(page), paused);
  await page.selectOption("#speed", "200");
  await page.click("#play");
  await page.waitForSelector('#position:has-text("The program exited with code 0")');
  await page.waitForSelector('#play:text-is("Play")');
});

await testPage("zooms, pans and changes lanes", ["samples/ping_pong.go"], async (page) => {
  const [, whole] = await rangeOf(page);
  const paintings = new Set([await painting(page)]);
  const box = await page.locator("#canvas").boundingBox();
  await page.mouse.move(box.x + 700, box.y + 30);
  await page.mouse.wheel(0, -400);
  await page.waitForSelector('#range:not(:has-text("step 0 "))');
  const [from, to] = await rangeOf(page);
  assert.ok(to - from < whole / 3);
  paintings.add(await painting(page));

  const step = await stepOf(page);
  await page.mouse.down();
  await page.mouse.move(box.x + 400, box.y + 30, { steps: 3 });
  await page.mouse.up();
  assert.ok((await rangeOf(page))[0] > from);
  assert.equal(await stepOf(page), step);
  await page.mouse.click(box.x + 400, box.y + 8);
  assert.ok((await stepOf(page)) > from);

  await page.click("#fit");
  assert.deepEqual(await rangeOf(page), [0, whole]);
  for (const key of ["m", "g", "+"]) {
    await page.keyboard.press(key);
    paintings.add(await painting(page));
  }
  await page.selectOption("#axis", "time");
  assert.match(await page.textContent("#range"), /^0 ms to [\d.]+ ms$/);
  assert.equal(paintings.add(await painting(page)).size, 6);
});

await testPage("follows a goroutine that is clicked", sleepSort, async (page) => {
  await stepUntil(page, /new goroutine, G3$/);
  await page.click('#machine [data-g="3"]');
  assert.match(await page.textContent("#following"), /^Following G3 /);
  assert.deepEqual(await texts(page, "#machine .followed"), ["G3"]);
  const later = (await walk(page)).slice(1);
  for (const step of later) assert.match(step.sentence, /\bG3\b/);
  assert.equal(later.at(-1).sentence, "G3 ended");
  await page.keyboard.press("Escape");
  assert.ok(await page.isHidden("#following"));
});

const full = ["--seed", "1", `${testdata}/full.go`];

await testPage("shows a channel's buffer and its waiters", full, async (page) => {
  await stepUntil(page, /parked until it can send on shelf/);
  assert.deepEqual(await texts(page, '[data-spot="buffer 1"] .value'), [
    '"rye"',
    '"spelt"',
    '"sourdough"',
  ]);
  assert.deepEqual(await texts(page, '[data-spot="sendq 1"] [data-g]'), ["G1"]);
  await stepUntil(page, /filled the gap/);
  assert.deepEqual(await texts(page, '[data-spot="buffer 1"] .value'), [
    '"spelt"',
    '"sourdough"',
    '"brioche"',
  ]);
});

await testPage("shows a steal", [`${testdata}/thief.go`], async (page) => {
  await visit(page, "steal");
  const [, thief, stolen, victim] = (await sentence(page)).match(
    /^P(.) had no work and stole (.*) from P(.)$/,
  );
  const cards = page.locator(".processor");
  const names = stolen.match(/G\d+/g);
  assert.deepEqual(
    (await cards.nth(Number(thief)).locator(".moved").allTextContents()).sort(),
    names.sort(),
  );
  assert.deepEqual(
    (await cards.nth(Number(victim)).locator(".ghost").allTextContents()).sort(),
    names,
  );
  assert.ok((await page.locator("#arrows > path").count()) > 0);
});

await testPage("lists idle Ps when there are many", [`${testdata}/wide.go`], async (page) => {
  await page.keyboard.press("End");
  const listed = (await page.textContent('[data-spot="Resting"]')).split(" ");
  assert.ok(listed.includes("P15"));
  assert.equal(listed.length + (await page.locator(".processor").count()), 16);
});

await testPage("shows a hand-off", ["samples/blocking_call.go"], async (page) => {
  await visit(page, "hand-off");
  assert.deepEqual(await texts(page, '[data-spot="Blocked"] [data-name]'), ["M0", "G1"]);
  assert.deepEqual(await texts(page, '[data-spot="Thread 0"] [data-name]'), []);
  assert.match(await page.textContent("#source .marked"), /syscall\.Read/);
  await stepUntil(page, /took over P0/);
  assert.deepEqual(await texts(page, '[data-spot="Thread 0"] [data-name]'), ["M1"]);
});

await testPage("sums up where the time went", ["samples/blocking_call.go"], async (page) => {
  await page.click("#summary-tab");
  const sleeping = await texts(page, '.blocked tr:has-text("time.Sleep") td');
  assert.equal(sleeping[1], "3");
  assert.ok(
    sleeping[2].endsWith(" s") || (sleeping[2].endsWith(" ms") && parseFloat(sleeping[2]) > 10),
  );
  assert.equal((await texts(page, '.goroutines tr:has([data-g="2"]) td'))[3], sleeping[2]);
  await page.click('.blocked tr:has-text("time.Sleep") button');
  assert.match(await page.textContent("#source .marked"), /time\.Sleep/);
});

await testPage(
  "shows source, names and values as text",
  [`${testdata}/markup.go`],
  async (page) => {
    const source = readFileSync(join(root, testdata, "markup.go"), "utf8");
    assert.deepEqual(await texts(page, "#source div"), source.split("\n"));
    await stepUntil(page, /now holds 3/);
    assert.equal(
      await sentence(page),
      'G1 put "{g}\\xff" in the buffer of boxes["<b>"], which now holds 3',
    );
    assert.deepEqual((await texts(page, ".value")).slice(0, 2), [
      '"</script><img src=x>"',
      '"<!--<script>"',
    ]);
    await page.click("#summary-tab");
    assert.equal(await page.locator("img, b b, script").count(), 1);
  },
);

await testPage(
  "is dark when asked to be, and fits a laptop's screen",
  ["samples/work_stealing.go"],
  async (page) => {
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    assert.equal(await background(), "rgb(18, 22, 29)");
    await page.click("#theme");
    assert.equal(await background(), "rgb(243, 244, 247)");
    const { scrollWidth, scrollHeight } = await page.evaluate(() => {
      const { scrollWidth, scrollHeight } = document.documentElement;
      return { scrollWidth, scrollHeight };
    });
    assert.deepEqual([scrollWidth, scrollHeight], [1280, 720]);
  },
  { colorScheme: "dark" },
);

const large = ["--trace-events", "1000000", "tests/bench/concurrent/ping_pong.go"];

await testPage("opens a million events, and says what came after them", large, async (page) => {
  assert.match(
    await page.textContent("#dropped"),
    /kept the first 1000000 events and dropped the \d+/,
  );
  await page.keyboard.press("End");
  assert.ok((await stepOf(page)) > 900_000);
});

await browser.close();
rmSync(scratch, { recursive: true });
