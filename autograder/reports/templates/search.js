// Finding a student, in the class report and at the desk.

// The letters that Unicode does not take apart into a plain one and an accent.
/** @type {Record<string, string>} */
const PLAIN_LETTERS = Object.fromEntries(
  "łl øo đd ðd ħh ıi ŧt ŋn əe æae œoe ßss þth ςσ".split(" ").map((it) => [it[0], it.slice(1)]),
);

/**
 * As it is typed on any keyboard: "lukasz" for Łukasz, and "oneil" for O’Neil.
 * @param {string} text
 */
function plain(text) {
  const bare = text.normalize("NFKD").toLowerCase();
  return [...bare.replace(/[\p{M}'’ʼʻ]/gu, "")].map((it) => PLAIN_LETTERS[it] ?? it).join("");
}

/** @param {string} text */
const wholeWords = (text) => ` ${text.replace(/[^\p{L}\p{N}]+/gu, " ").trim()} `;

/**
 * A test of whether a search finds this student. Any part of a name or an id will do, but only a
 * whole word of a tag, or "Ed" would find everyone who is "graded".
 * @param {string} names
 * @param {string} [tags]
 * @returns {(search: string) => boolean}
 */
export function finder(names, tags = "") {
  const [text, words] = [plain(names), wholeWords(plain(tags))];
  return (search) =>
    plain(search)
      .split(/[\s,]+/)
      .every((word) => text.includes(word) || words.includes(wholeWords(word)));
}
