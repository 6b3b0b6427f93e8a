// What the page's tests share. $MINIGO is the binary under test, $BROWSER_NAME is "chromium" or
// "firefox", and $BROWSER_PROGRAM is where that is. Firefox is driven over WebDriver BiDi.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

const PATIENCE = 180_000;

export const root = fileURLToPath(new URL("../../../../", import.meta.url));
export const testdata = "tests/tools/trace/testdata";
export const scratch = mkdtempSync(join(tmpdir(), "minigo-trace-"));
export const isFirefox = process.env.BROWSER_NAME === "firefox";

const browser = await puppeteer.launch({
  browser: isFirefox ? "firefox" : "chrome",
  executablePath: process.env.BROWSER_PROGRAM,
  args: isFirefox ? [] : ["--no-sandbox"], // Its sandbox will not start for root, as in a container.
  defaultViewport: { width: 1280, height: 720 },
  timeout: PATIENCE,
});

export async function finish() {
  await browser.close();
  rmSync(scratch, { recursive: true });
}

export function record(name, words) {
  const path = join(scratch, name);
  rmSync(path, { force: true });
  const options = { cwd: root, stdio: ["ignore", "ignore", "pipe"], env: { GOMAXPROCS: "2" } };
  const { stderr } = spawnSync(process.env.MINIGO, ["run", "--trace", path, ...words], options);
  assert.ok(existsSync(path), String(stderr));
  return { path, stderr: String(stderr) };
}

export const painting = (page) =>
  page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    return document.getElementById("canvas").toDataURL();
  });

// Also checks that the page logged nothing and asked for nothing but itself.
export async function withPage(path, body) {
  const url = pathToFileURL(path).href;
  const page = await browser.newPage();
  const complaints = [];
  page.setDefaultTimeout(PATIENCE);
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.stack));
  page.on("request", (request) => {
    const isItself = request.url().startsWith(url) || request.url().startsWith("data:");
    if (!isItself) complaints.push(request.url());
  });
  try {
    await page.goto(url);
    await body(page);
    await painting(page);
  } finally {
    await page.close();
    assert.deepEqual(complaints, []);
  }
}

export function testPage(name, words, body) {
  return test(name, () => {
    const { path, stderr } = record("trace.html", words);
    return withPage(path, (page) => body(page, stderr));
  });
}

export const texts = (page, selector) =>
  page.$$eval(selector, (all) => all.map((each) => each.textContent));
export const text = (page, selector) => page.$eval(selector, (one) => one.textContent);
export const sentence = (page) => text(page, "#sentence");
export const stepOf = async (page) => Number((await text(page, "#position")).split(" ")[1]);
export const isShown = (page, selector) => page.$eval(selector, (one) => one.offsetParent !== null);
export const lanes = (page) => page.$eval("#canvas", (canvas) => canvas.getAttribute("aria-label"));
export const visit = (page, landmark) => page.click(`#landmarks button::-p-text(${landmark})`);

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key === "Space" ? " " : key);
}

export async function stepUntil(page, pattern) {
  const isFound = await page.evaluate((source) => {
    const text = (id) => document.getElementById(id).textContent;
    for (let position = ""; position !== text("position");) {
      if (new RegExp(source).test(text("sentence"))) return true;
      position = text("position");
      document.getElementById("step").click();
    }
    return false;
  }, pattern.source);
  assert.ok(isFound, `no step matches ${pattern}`);
}

// Steps through the whole trace inside the page, with every list opened. For each step it returns
// the sentence, the Gs and Ms drawn, what is in each box, and the rows of channels and locks.
export const walk = (page) =>
  page.evaluate(() => {
    const text = (id) => document.getElementById(id).textContent;
    const all = (selector, within = document) => [...within.querySelectorAll(selector)];
    const members = (box) =>
      all("[data-name], [data-g], .value", box).map((each) => each.textContent);
    document.dispatchEvent(new KeyboardEvent("keydown", { key: "Home" }));
    const steps = [];
    for (let position = ""; position !== text("position");) {
      position = text("position");
      for (let more; (more = document.querySelector('[data-way="more"]'));) more.click();
      const rows = {};
      for (const title of all(".channels > b, .locks > b")) {
        const row = (rows[title.textContent] = []);
        for (let cell = title; (cell = cell.nextSibling)?.matches(".spot");)
          row.push(members(cell));
      }
      steps.push({
        sentence: text("sentence").replace(/ fewer\b/, ""),
        names: all("#machine [data-name]").map((chip) => chip.textContent),
        boxes: Object.fromEntries(
          all(".row > .spot, .columns .spot").map((box) => [box.dataset.spot, members(box)]),
        ),
        rows,
      });
      document.getElementById("step").click();
    }
    return steps;
  });
