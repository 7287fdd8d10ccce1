// Runs the checker, and beside it the student's program. The page's side is page/python.js.
//
// The checker is synchronous, so both are in this one thread. If a program blocks it, the page
// ends the worker and asks another, giving it every turn so far and the one that never ended.

import { StudentPython } from "./student.js";

/**
 * @typedef {import("../messages.js").Setup} Setup
 * @typedef {import("../messages.js").Job} Job
 * @typedef {import("../messages.js").Turn} Turn
 */

const BURST_MS = 20;
const REACH = ["fetch", "XMLHttpRequest", "WebSocket", "Worker", "caches", "indexedDB"];
const ASCII = new TextDecoder();

/** @param {import("../messages.js").News} news */
const tell = (news) => postMessage(news);

/** What labs/browser/channel.py calls an Interpreter. */
class Turns {
  /** The turns that an earlier worker saw, last first. @type {Turn[]} */
  known = [];
  mayRunAhead = true;
  #student;
  #slowness;

  /**
   * @param {StudentPython} student
   * @param {number} slowness
   */
  constructor(student, slowness) {
    this.#student = student;
    this.#slowness = slowness;
  }

  /**
   * @param {string} requests
   * @param {number} seconds without a sign of life, after which it is stopped; 0 for never
   * @param {boolean} isFirst
   */
  turn(requests, seconds, isFirst) {
    const turn = this.known.pop() ?? this.#take(requests, seconds, isFirst);
    return `${turn.seconds} ${turn.state} ${turn.text}`;
  }

  /**
   * @param {string} requests
   * @param {number} seconds
   * @param {boolean} isFirst
   */
  #take(requests, seconds, isFirst) {
    const student = this.#student;
    if (isFirst) {
      const screen = new TextDecoder();
      student.reset();
      student.onPrint = (bytes) => tell({ printed: screen.decode(bytes, { stream: true }) });
    }
    // Games are played in bursts, which is a third quicker. But if one of them then blocks the
    // worker, the page cannot tell which. Most such programs block in every game, so the first of
    // a request is played alone.
    const isBurst = this.mayRunAhead && !requests;
    let text = "";
    student.onReply = (bytes) => {
      text += ASCII.decode(bytes);
      if (bytes.length === 1) tell({ waiting: seconds, isBurst }); // an empty line is a sign of life
    };
    tell({ waiting: seconds, isBurst });
    const began = performance.now();
    let last = student.reply(requests);
    while (isBurst && last === "more" && performance.now() < began + BURST_MS) {
      last = student.reply("");
    }
    const state = last === "died" ? last : "open";
    /** @type {Turn} */
    const turn = { text, state, seconds: (performance.now() - began) / 1000 / this.#slowness };
    tell({ turn });
    return turn;
  }
}

/** @param {string} url */
async function download(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} could not be fetched (${response.status}).`);
  return new Uint8Array(await response.arrayBuffer());
}

/** @param {Setup} setup */
async function start({ pyodide, labZip, chardetZip, limits }) {
  const [{ loadPyodide }, { default: createModule }, zip] = await Promise.all([
    import(`${pyodide}pyodide.js`),
    import(`${pyodide}pyodide.asm.js`),
    download(labZip),
  ]);
  /** @type {import("./student.js").Load} */
  const load = (options) =>
    loadPyodide({ ...options, indexURL: pyodide, env: { ...options.env, PYTHONHASHSEED: "0" } });
  // One after the other, so that the second finds the files in the browser's cache.
  const checker = await load({ createPyodideModule: createModule });
  // chardet is fetched while the second one starts, when the network has nothing else to do.
  const [student, chardet] = await Promise.all([
    StudentPython.start(load, createModule, zip, limits),
    download(chardetZip),
  ]);
  const turns = new Turns(student, limits.slowness);
  checker.FS.writeFile("/chardet.zip", chardet);
  checker.unpackArchive(zip, "zip", { extractDir: "/lab" });
  const lab = checker.runPython(`
    import pathlib, sys
    sys.path[:1] = "/lab", "/chardet.zip"
    from labs.browser.lab import Lab
    from labs.course.published import read_published
    home = pathlib.Path("/lab")
    lambda turns: Lab(read_published(home / "course"), home / "work", turns)`)(turns);
  // A program that broke out of Python must find nothing here with which to act as its student.
  for (let scope = self; scope; scope = Object.getPrototypeOf(scope)) {
    for (const name of REACH) Reflect.deleteProperty(scope, name);
  }

  /** @param {Job} job */
  return (job) => {
    turns.known = job.known.reverse();
    turns.mayRunAhead = job.mayRunAhead;
    const given = [checker.toPy(job.files), checker.toPy(job.details)];
    const answer = lab.answer(job.do, ...given);
    const plain = answer.toJs({ dict_converter: Object.fromEntries });
    for (const proxy of [answer, ...given]) proxy.destroy();
    return plain;
  };
}

/** @type {(job: Job) => unknown} */
let answer;

addEventListener("message", async (/** @type {MessageEvent<Setup | Job>} */ { data }) => {
  try {
    if ("do" in data) return tell({ answer: answer(data) });
    answer = await start(data);
    tell({ ready: true });
  } catch (error) {
    tell({ broken: String(error).trim().split("\n").at(-1) ?? "" });
  }
});
// A browser compiles WebAssembly as it comes only if the host has named its type, and many do not.
const { instantiateStreaming } = WebAssembly;
WebAssembly.instantiateStreaming = async (source, imports) => {
  const response = await source;
  const headers = { "Content-Type": "application/wasm" };
  const isNamed = response.headers.get("Content-Type") === headers["Content-Type"];
  const { body, status } = response;
  return instantiateStreaming(
    isNamed ? response : new Response(body, { headers, status }),
    imports,
  );
};
// Pyodide only logs that it could not fetch or compile its WebAssembly, and then waits for ever.
console.warn = (/** @type {unknown} */ what) => {
  if (!answer && what instanceof Error) tell({ broken: String(what) });
};
