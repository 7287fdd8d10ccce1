// The student's own Python: a second Pyodide, which stands in for a confined child process.
//
// Starting one takes seconds, and a check may need several. So it is started once, its memory is
// copied, and each "new child" is that copy put back. It is entered through Python's C API, so
// that an exit or a stack overflow reaches us and does not disable Pyodide.

/**
 * @typedef {import("pyodide").PyodideAPI} Pyodide
 * @typedef {(options: import("pyodide").PyodideConfig) => Promise<Pyodide>} Load
 * @typedef {{memory: number, fileSize: number, openFiles: number, slowness: number}} Limits
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {WebAssembly.Global} __stack_pointer
 * @property {(callable: number) => number} PyObject_CallNoArgs
 */

const FOLDER = "/home/student";
const TICK_MS = 50;
const SIGUSR1 = 10;
const EACCES = 2; // Emscripten's numbers
const EFBIG = 22;
const REFUSED = ["socket", "chmod", "fchmod", "fchmodat2"];

export class StudentPython {
  /** Given each piece of a reply. @type {(bytes: Uint8Array) => void} */
  onReply = () => {};
  /** Given what a live run prints. @type {(bytes: Uint8Array) => void} */
  onPrint = () => {};
  #unread = new Uint8Array();
  #exports;
  #files;
  #addresses;
  #fresh;

  /**
   * @param {Load} load
   * @param {(settings: any) => Promise<any>} createModule Emscripten's, from pyodide.asm.js
   * @param {Uint8Array} labZip
   * @param {Limits} limits
   */
  static async start(load, createModule, labZip, limits) {
    /** @type {any} */
    let exports;
    let mostBytes = Number.POSITIVE_INFINITY;
    const pyodide = await load({
      jsglobals: {},
      env: { HOME: FOLDER, TMPDIR: FOLDER },
      createPyodideModule: (/** @type {any} */ settings) =>
        createModule({
          ...settings,
          instantiateWasm: (/** @type {any} */ imports, /** @type {Function} */ done) => {
            const grow = imports.env.emscripten_resize_heap;
            imports.env.emscripten_resize_heap = (/** @type {number} */ bytes) =>
              bytes >>> 0 <= mostBytes && grow(bytes);
            for (const call of REFUSED) imports.env[`__syscall_${call}`] = () => -EACCES;
            return settings.instantiateWasm(imports, (/** @type {any[]} */ ...made) => {
              exports = made[0].exports;
              done(...made);
            });
          },
        }),
    });
    mostBytes = exports.memory.buffer.byteLength + limits.memory;
    return new StudentPython(pyodide, exports, labZip, limits);
  }

  /**
   * @param {Pyodide} pyodide
   * @param {Exports} exports
   * @param {Uint8Array} labZip
   * @param {Limits} limits
   */
  constructor(pyodide, exports, labZip, limits) {
    this.#exports = exports;
    this.#files = /** @type {any} */ (pyodide.FS);
    pyodide.setStdin({ read: (buffer) => this.#read(buffer) });
    pyodide.setStdout({ write: (bytes) => handOver(bytes, this.onReply) });
    pyodide.setStderr({ write: (bytes) => handOver(bytes, this.onPrint) });
    pyodide.FS.writeFile("/lab.zip", labZip);
    const addresses = pyodide.runPython(`
      import sys
      sys.path.append("/lab.zip")
      from labs.browser.student import prepare
      " ".join(str(id(entry)) for entry in [*prepare(${limits.slowness}), True])`);
    const [reply, overflowed, more] = addresses.split(" ").map(Number);
    this.#addresses = { reply, overflowed, more };
    pyodide.FS.unlink("/lab.zip");
    confine(this.#files, limits);
    pyodide.setInterruptBuffer(ticker());
    this.#fresh = {
      memory: new Uint8Array(exports.memory.buffer).slice(),
      stack: exports.__stack_pointer.value,
      streams: [...this.#files.streams],
    };
  }

  /** Forget all that any program has done. */
  reset() {
    const files = this.#files;
    new Uint8Array(this.#exports.memory.buffer).set(this.#fresh.memory);
    this.#exports.__stack_pointer.value = this.#fresh.stack;
    this.#unread = new Uint8Array();
    files.streams = [...this.#fresh.streams];
    for (const [number, stream] of files.streams.entries()) if (stream) stream.fd = number;
    files.unmount(FOLDER);
    files.mount(files.filesystems.MEMFS, {}, FOLDER);
    files.chdir(FOLDER);
  }

  /**
   * Run until the next reply has been written.
   * @param {string} requests
   * @returns {"more" | "open" | "died"} "more" if it has another reply to make
   */
  reply(requests) {
    if (requests) this.#unread = new TextEncoder().encode(requests);
    try {
      const result = this.#exports.PyObject_CallNoArgs(this.#addresses.reply);
      return result === this.#addresses.more ? "more" : result ? "open" : "died";
    } catch (error) {
      if (/call stack|recursion/i.test(String(error))) this.#reportOverflow();
      return "died";
    }
  }

  #reportOverflow() {
    try {
      this.#exports.PyObject_CallNoArgs(this.#addresses.overflowed);
    } catch {
      // It ends by exiting, which is thrown.
    }
  }

  /** @param {Uint8Array} buffer */
  #read(buffer) {
    const part = this.#unread.subarray(0, buffer.length);
    buffer.set(part);
    this.#unread = this.#unread.subarray(part.length);
    return part.length;
  }
}

/**
 * @param {Uint8Array} bytes
 * @param {(bytes: Uint8Array) => void} receiver
 */
function handOver(bytes, receiver) {
  receiver(bytes);
  return bytes.length;
}

/**
 * Python polls this for signals. It is meant to be shared memory, which needs headers that a
 * static host does not send, so it watches the clock itself.
 * @returns {any}
 */
function ticker() {
  let last = 0;
  return {
    get 0() {
      const now = Date.now();
      if (Math.abs(now - last) < TICK_MS) return 0;
      last = now;
      return SIGUSR1;
    },
    set 0(_) {},
  };
}

/**
 * A program may write only in its own folder, and within the limits that a child has.
 * @param {any} files Emscripten's file system
 * @param {Limits} limits
 */
function confine(files, limits) {
  /** @param {string} path */
  const lock = (path) => {
    const { mode } = files.lstat(path);
    if (!files.isDir(mode) && !files.isFile(mode)) return;
    files.chmod(path, mode & ~0o222);
    for (const name of files.isDir(mode) ? files.readdir(path) : []) {
      if (![".", "..", "fd"].includes(name)) lock(`${path}/${name}`);
    }
  };
  lock("/");
  files.mount(files.filesystems.MEMFS, {}, FOLDER);
  files.MAX_OPEN_FDS = limits.openFiles - 1;
  const write = files.write;
  files.write = (/** @type {any} */ stream, /** @type {any[]} */ ...rest) => {
    const [, , length] = rest;
    if (files.isFile(stream.node.mode) && stream.position + length > limits.fileSize) {
      throw new files.ErrnoError(EFBIG);
    }
    return write(stream, ...rest);
  };
}
