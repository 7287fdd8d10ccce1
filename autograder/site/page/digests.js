// SHA-256, in hex. The browser's own is asynchronous, and missing on plain HTTP.

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";

/** @param {string | Uint8Array} data */
export const digestOf = (data) =>
  bytesToHex(sha256(typeof data === "string" ? utf8ToBytes(data) : data));
