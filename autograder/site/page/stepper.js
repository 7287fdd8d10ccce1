// Going through one game or call, a line at a time. labs/browser/frames.py prepares each frame.

import { byId, make } from "./dom.js";
import * as editor from "./editor.js";
import * as work from "./work.js";

/**
 * @typedef {object} Frame
 * @property {string} file
 * @property {number} line
 * @property {string} text its source, or what a fold stands for
 * @property {boolean} is_fold
 * @property {[name: string, value: string, kind: "" | "new" | "outer"][]} variables
 * @property {string} printed
 * @property {string[]} pictures SVG, of the dice and cards that it showed
 * @property {string} note
 */

const slider = byId("moment", HTMLInputElement);
let trace = { title: "", ending: "", focus: 0, frames: /** @type {Frame[]} */ ([]) };
let texts = "";

/** @param {typeof trace} given */
export function show(given) {
  trace = given;
  texts = JSON.stringify(work.texts());
  byId("stepper-body").hidden = !trace.frames.length;
  if (!trace.frames.length) throw new Error(trace.ending);
  byId("trace-title").textContent = trace.title;
  slider.max = String(trace.frames.length);
  go(trace.focus + 1);
  slider.focus({ preventScroll: true });
}

export function clear() {
  byId("stepper-body").hidden = true;
}

/** @param {number} number counting from 1 */
function go(number) {
  slider.value = String(number);
  const seen = trace.frames.slice(0, slider.valueAsNumber);
  const frame = seen[seen.length - 1];
  const place = frame.is_fold ? frame.text : `Line ${frame.line}: ${frame.text.trim()}`;
  slider.setAttribute("aria-valuetext", `${seen.length} of ${slider.max}. ${place} ${frame.note}`);
  byId("trace-count").textContent = `${seen.length} of ${slider.max}`;
  byId("trace-line").textContent = place;
  const ending = seen.length === trace.frames.length ? trace.ending : "";
  byId("trace-note").textContent = [frame.note, ending].filter(Boolean).join("\n");
  byId("variables").replaceChildren(
    ...frame.variables.map(([name, value, className]) =>
      make("li", { className }, `${name} = ${value}`),
    ),
  );
  const output = byId("trace-output");
  const earlier = seen.slice(0, -1).map((each) => each.printed);
  output.replaceChildren(earlier.join(""), make("mark", {}, frame.printed));
  output.scrollTop = output.scrollHeight;
  const table = byId("pictures");
  table.innerHTML = seen.flatMap((each) => each.pictures).join("");
  table.scrollTop = table.scrollHeight;
  byId("table").hidden = !trace.frames.some((each) => each.pictures.length);
  editor.mark(frame.is_fold ? [] : [{ ...frame, kind: frame.note ? undefined : "running" }]);
}

slider.oninput = () => go(slider.valueAsNumber);
byId("back").onclick = () => go(slider.valueAsNumber - 1);
byId("forward").onclick = () => go(slider.valueAsNumber + 1);
byId("to-end").onclick = () => go(trace.frames.length);

work.onChange(() => {
  if (byId("stepper-body").hidden || texts === JSON.stringify(work.texts())) return;
  clear();
  byId("stepper-note").textContent = "Your program has changed. Press Step through again.";
  queueMicrotask(() => editor.mark([]));
});
