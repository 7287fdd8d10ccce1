// The page's side of the worker: one job at a time, a clock on the student's program, and a spare
// worker for when one has to be ended.

/**
 * @typedef {import("../messages.js").Setup} Setup
 * @typedef {import("../messages.js").Job} Job
 * @typedef {import("../messages.js").News} News
 * @typedef {{signal?: AbortSignal, onPrint?: (text: string) => void}} Options
 */

const TICK_MS = 100;
const PATIENCE_SECONDS = 30; // with a worker that runs no program, and yet says nothing
// WebKit cannot end a worker that is in a long calculation, and the next may then never answer.
const STUCK =
  "Python has stopped answering. An endless loop or a huge calculation in your program can " +
  "do that. Look for one. Then keep a copy of your work from Files, close this tab, and open " +
  "the lab again.";

/**
 * Call `listener` as time passes. It is counted in ticks, so none passes while the tab sleeps.
 * @param {(seconds: number) => void} listener
 */
const startClock = (listener) => setInterval(listener, TICK_MS, TICK_MS / 1000);

export class Python {
  /** @type {(state: "loading" | "ready" | "broken" | "stuck") => void} */
  onState = () => {};
  #setup;
  /** The one in use, and then the spare. @type {Promise<Worker>[]} */
  #workers = [];
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #hasEndedOne = false;

  /** @param {Setup & {worker: string}} setup */
  constructor(setup) {
    this.#setup = setup;
  }

  /** The worker in use, once it has loaded. */
  async ready() {
    this.onState("loading");
    const starting = this.#worker(0);
    try {
      // The first may take minutes on a slow network, but the others need nothing from it.
      const worker = await (this.#hasEndedOne ? inTime(starting) : starting);
      this.#worker(1).catch(() => {}); // it is reported if it is ever needed
      this.onState("ready");
      return worker;
    } catch (error) {
      // One that is merely slow stays, for the next try.
      starting.catch(() => {
        if (this.#workers[0] === starting) this.#workers.shift();
      });
      this.onState(/** @type {Error} */ (error).message === STUCK ? "stuck" : "broken");
      throw error;
    }
  }

  /**
   * @param {string} name a method in labs/browser/lab.py
   * @param {Record<string, string>} files
   * @param {object} details
   * @param {Options} options
   * @returns {Promise<any>}
   */
  ask(name, files, details, options = {}) {
    const { signal } = options;
    const asked = this.#queue.then(async () => {
      /** @type {Job} */
      const job = { do: name, files, details, known: [], mayRunAhead: true };
      for (;;) {
        const worker = await this.ready();
        signal?.throwIfAborted();
        const answer = await this.#attempt(worker, job, options);
        if (answer?.refusal) throw new Error(answer.refusal);
        if (answer) return answer;
      }
    });
    this.#queue = asked.catch(() => {});
    return new Promise((resolve, reject) => {
      asked.then(resolve, reject);
      signal?.addEventListener("abort", () => reject(signal.reason)); // even while Python loads
    });
  }

  /** @param {number} place */
  #worker(place) {
    this.#workers[place] ??= new Promise((resolve, reject) => {
      const worker = new Worker(this.#setup.worker, { type: "module" });
      /** @param {string} why */
      const fail = (why) => {
        worker.terminate();
        reject(new Error(`Python could not be loaded. ${why}`));
      };
      worker.onerror = (event) => fail(event.message ?? "");
      worker.onmessage = ({ data }) => (data.ready ? resolve(worker) : fail(data.broken));
      const addresses = /** @type {const} */ (["pyodide", "labZip", "chardetZip"]).map((key) => [
        key,
        new URL(this.#setup[key], location.href).href,
      ]);
      worker.postMessage({ ...this.#setup, ...Object.fromEntries(addresses) });
    });
    return this.#workers[place];
  }

  /**
   * Gives nothing if the program blocked the worker. `job` is then ready for the next one.
   * @param {Worker} worker
   * @param {Job} job
   * @param {Options} options
   * @returns {Promise<any>}
   */
  #attempt(worker, job, { signal, onPrint }) {
    const { slowness, checkSeconds } = this.#setup.limits;
    return new Promise((resolve, reject) => {
      /** The program's turn, if it is that and not the checker's. A live run has no limit. */
      let turn = /** @type {{waiting: number, isBurst: boolean} | null} */ (null);
      let [silent, taken] = [0, 0];
      const clock = startClock((seconds) => {
        silent += seconds;
        if (!turn) return silent > PATIENCE_SECONDS && fail(STUCK);
        taken += seconds / slowness;
        if (!turn.waiting || (silent / slowness <= turn.waiting && taken <= checkSeconds)) return;
        if (turn.isBurst) Object.assign(job, { known: [], mayRunAhead: false });
        else job.known.push({ text: "", state: "time", seconds: taken });
        discard();
        resolve(undefined);
      });
      const finish = () => {
        clearInterval(clock);
        signal?.removeEventListener("abort", stop);
        worker.onmessage = null;
      };
      const discard = () => {
        finish();
        worker.terminate();
        this.#workers.shift();
        this.#hasEndedOne = true;
      };
      /** @param {string} why */
      const fail = (why) => {
        discard();
        reject(new Error(why));
      };
      const stop = () => {
        discard();
        reject(signal?.reason);
        this.ready().catch(() => {});
      };
      signal?.addEventListener("abort", stop);
      worker.onmessage = (/** @type {MessageEvent<News>} */ { data }) => {
        if ("waiting" in data) {
          [turn, silent] = [data, 0];
        } else if ("turn" in data) {
          [turn, silent, taken] = [null, 0, 0];
          job.known.push(data.turn);
        } else if ("printed" in data) {
          onPrint?.(data.printed);
        } else if ("answer" in data) {
          finish();
          resolve(data.answer);
        } else if ("broken" in data) {
          fail(`The checker itself failed, and your work is safe. ${data.broken}`);
        }
      };
      worker.postMessage(job);
    });
  }
}

/**
 * @param {Promise<Worker>} starting
 * @returns {Promise<Worker>}
 */
function inTime(starting) {
  return new Promise((resolve, reject) => {
    let waited = 0;
    const clock = startClock((seconds) => {
      waited += seconds;
      if (waited <= PATIENCE_SECONDS) return;
      clearInterval(clock);
      reject(new Error(STUCK));
    });
    starting.then(resolve, reject).finally(() => clearInterval(clock));
  });
}
