// The editor and its row of files. Every keystroke is saved.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { cpp } from "@codemirror/legacy-modes/mode/clike";
import { EditorState, StateEffect, StateField, Transaction } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { course } from "./course.js";
import { button, byId } from "./dom.js";
import * as work from "./work.js";

/** @typedef {{file: string, line: number, note: string, kind?: "running"}} Mark */

const setMarks = /** @type {import("@codemirror/state").StateEffectType<Mark[]>} */ (
  StateEffect.define()
);

/** A mark moves with its line, and goes when that line is edited. */
const markedLines = StateField.define({
  create: () => Decoration.none,
  update(lines, { effects, changes, startState, state }) {
    const effect = effects.find((each) => each.is(setMarks));
    if (!effect) {
      const isUntouched = (/** @type {number} */ at) =>
        !changes.touchesRange(at, startState.doc.lineAt(at).to);
      return lines.update({ filter: isUntouched }).map(changes);
    }
    const ranges = /** @type {Mark[]} */ (effect.value)
      .filter(({ line }) => line >= 1 && line <= state.doc.lines)
      .map(({ line, note, kind }) =>
        Decoration.line({
          class: kind ?? "faulty",
          attributes: note ? { "data-note": note } : {},
        }).range(state.doc.line(line).from),
      );
    return Decoration.set(ranges, true);
  },
  provide: (field) => EditorView.decorations.from(field),
});

const CPP = StreamLanguage.define(cpp);
const CODE = [
  syntaxHighlighting(classHighlighter),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  keymap.of(closeBracketsKeymap),
];

/** @param {string} name */
function languageOf(name) {
  if (name.endsWith(".py")) return [pythonLanguage, CODE];
  return /\.(c|cpp|h|hpp)$/.test(name) ? [CPP, CODE] : EditorView.lineWrapping;
}

const view = new EditorView({ parent: byId("editor") });
/** Each file keeps its own undo history and cursor. @type {Map<string, EditorState>} */
const states = new Map();
let [step, shown] = ["", ""];

/** @param {string} name */
function stateOf(name) {
  if (name === shown) return view.state;
  const state =
    states.get(name) ??
    EditorState.create({
      doc: work.textOf(name),
      extensions: [
        languageOf(name),
        lineNumbers(),
        history(),
        indentUnit.of("    "),
        markedLines,
        // The page has its own use for Ctrl+Enter.
        keymap.of([{ key: "Mod-Enter", run: () => true }]),
        keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
        EditorState.readOnly.of(work.files().get(name)?.kind === "given"),
        EditorView.contentAttributes.of({
          "aria-label": name,
          "aria-describedby": "editor-keys",
          tabindex: "0",
        }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          const isTyped = transactions.some((each) => !each.annotation(Transaction.remote));
          if (docChanged && isTyped) work.save(name, state.doc.toString());
        }),
      ],
    });
  states.set(name, state);
  return state;
}

/** @param {string} name */
export function showFile(name) {
  if (name !== shown) {
    const state = stateOf(name);
    if (shown) states.set(shown, view.state);
    shown = name;
    view.setState(state);
  }
  refresh();
}

/** @param {string} name */
export function showStep(name) {
  step = name;
  showFile(work.fileOf(step));
}

/**
 * @param {string} old
 * @param {string} name
 */
export function followRename(old, name) {
  if (shown === old) showFile(name);
  states.delete(old);
}

export const shownFile = () => shown;
export const focus = () => view.focus();

/**
 * Point at these lines in place of any others, and bring the first into view.
 * @param {Mark[]} marks
 */
export function mark(marks) {
  const known = marks.filter(({ file }) => work.files().has(file));
  for (const name of new Set([...known.map(({ file }) => file), ...states.keys()])) {
    const change = { effects: setMarks.of(known.filter(({ file }) => file === name)) };
    if (name === shown) view.dispatch(change);
    else states.set(name, stateOf(name).update(change).state);
  }
  if (!known.length) return;
  showFile(known[0].file);
  const { doc } = view.state;
  const { top, bottom } = view.lineBlockAt(doc.line(Math.min(known[0].line || 1, doc.lines)).from);
  // Only the editor scrolls: on a phone, the page must stay where the student's finger is.
  const { scrollTop, clientHeight } = view.scrollDOM;
  if (top < scrollTop || bottom + 40 > scrollTop + clientHeight) {
    view.scrollDOM.scrollTop = top - clientHeight / 3;
  }
}

/**
 * The least change from one text to another, so that edits elsewhere in it can still be undone.
 * A replacement takes in whole lines: letters that are alike by chance are not an earlier edit's.
 * @param {string} old
 * @param {string} text
 */
function changeTo(old, text) {
  const shorter = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === text[head]) head++;
  while (head + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  if (head + tail < shorter) {
    while (head && old[head - 1] !== "\n") head--;
    while (tail && old.at(-tail) !== "\n") tail--;
  }
  return { from: head, to: old.length - tail, insert: text.slice(head, text.length - tail) };
}

/** It was deleted or renamed. What is typed next must not land in the step's own file. */
function leaveRemovedFile() {
  const { doc, selection } = view.state;
  const renamed = work.helpers().findLast((name) => work.textOf(name) === doc.toString());
  showFile(renamed ?? work.fileOf(step));
  if (renamed) view.dispatch({ selection });
  else view.contentDOM.blur();
}

/**
 * Follow what is stored, which another tab or a loaded file may have changed.
 * @param {boolean} isOwn only what was done in this tab may be undone in it
 */
function refresh(isOwn = false) {
  if (!step) return;
  const files = work.files();
  if (!files.has(shown)) return leaveRemovedFile();
  const [old, text] = [view.state.doc, view.state.toText(work.textOf(shown))];
  if (!old.eq(text)) {
    view.dispatch({
      changes: changeTo(old.toString(), text.toString()),
      annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(isOwn)],
    });
  }
  const given = course.steps[step]?.given.filter((name) => "text" in course.given[name]);
  const others = given ? [...work.helpers(), ...given] : [];
  const names = [...new Set([work.fileOf(step), ...others, shown])];
  const row = byId("open-files");
  if (row.dataset.names !== names.join("/")) {
    row.dataset.names = names.join("/");
    row.replaceChildren(...names.map((name) => button(name, () => showFile(name))));
  }
  for (const each of row.children) {
    each.setAttribute("aria-pressed", String(each.textContent === shown));
  }
  byId("read-only").hidden = files.get(shown)?.kind !== "given";
}

work.onChange(refresh);
