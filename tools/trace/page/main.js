// Reads the trace out of the page, and opens it where the page's address says.
import { Address } from "./address.js";
import { Controls } from "./controls.js";
import { byId } from "./dom.js";
import { announceEnding } from "./ending.js";
import { Trace } from "./trace.js";
import { Viewer } from "./viewer.js";

function openTrace() {
  const trace = new Trace(JSON.parse(byId("trace").textContent ?? ""));
  byId("trace").remove();
  const { title, dropped } = trace.data;
  document.title = `${title} – minigo trace`;
  byId("title").textContent = title;
  byId("dropped").title = dropped;
  byId("dropped").textContent = dropped.replace(/ \(.*\)/, ""); // The counts by kind are many.
  byId("dropped").hidden = dropped === "";
  announceEnding(trace);
  new Address(new Controls(new Viewer(trace)));
}

openTrace();
