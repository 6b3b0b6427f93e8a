// Drives the trace page in a headless browser, one subject after another. page/browser.js says
// what the environment must name.
import { finish } from "./page/browser.js";

for (const subject of ["stepping", "diagram", "ending", "queues", "keyboard", "library"]) {
  await import(`./page/${subject}.js`);
}
await finish();
