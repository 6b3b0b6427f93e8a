// Reads the trace out of the page, and opens it at the moment when the program begins to run.
import { Controls } from "./controls.js";
import { byId } from "./dom.js";
import { Trace } from "./trace.js";
import { Viewer } from "./viewer.js";

function openTrace() {
  const trace = new Trace(JSON.parse(byId("trace").textContent ?? ""));
  byId("trace").remove();
  const { title, ending, dropped, kinds } = trace.data;
  document.title = `${title} – minigo trace`;
  byId("title").textContent = title;
  byId("ending").textContent = ending;
  byId("dropped").textContent = dropped;
  byId("dropped").hidden = dropped === "";

  const viewer = new Viewer(trace);
  viewer.show(trace.stepOf[Math.max(0, trace.kinds.indexOf(kinds.indexOf("Run")))]);
  new Controls(viewer);
}

openTrace();
