// A trace in which most goroutines, channels and locks are the standard library's.
import assert from "node:assert/strict";
import { lanes, press, stepUntil, testdata, testPage, texts } from "./browser.js";

await testPage(
  "folds away the library's part of a server",
  [`${testdata}/server.go`],
  async (page) => {
    const functions = () => texts(page, ".goroutines td .quiet");
    const lastSentences = () =>
      page.evaluate(() => {
        document.dispatchEvent(new KeyboardEvent("keydown", { key: "End" }));
        return Array.from({ length: 60 }, () => {
          document.getElementById("back").click();
          return document.getElementById("sentence").textContent;
        });
      });

    await press(page, "g");
    await page.click("#summary-tab");
    const own = await functions();
    assert.deepEqual(own, ["main.main", "net/http.Serve", "main.count"]);
    const ownLanes = await lanes(page);
    assert.equal(ownLanes.match(/G\d+/g).length, own.length);
    assert.ok(!(await lastSentences()).some((each) => /locked net\/http's lock/.test(each)));

    await press(page, "Home");
    await stepUntil(page, /locked visits/);
    const drawn = () => texts(page, ".channels > b, [data-spot='Parked'] [data-g]");
    const folded = await drawn();
    await page.click('#machine [data-way="library"]');
    assert.ok((await drawn()).length > folded.length);

    assert.deepEqual((await functions()).slice(0, own.length), own);
    assert.ok((await functions()).includes("net/http.(*persistConn).readLoop"));
    assert.ok((await lanes(page)).startsWith(`${ownLanes}, G`));
    assert.ok((await lastSentences()).some((each) => /locked net\/http's lock/.test(each)));
  },
);
