// Small helpers for the page's elements.

/**
 * The element with this id, which the template is known to have.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [_kind]
 */
export const byId = (id, _kind) => /** @type {T} */ (document.getElementById(id));

/**
 * @param {string} selector
 * @param {ParentNode} root
 */
export const all = (selector, root = document) =>
  /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

/**
 * A new element. Strings among its children stay text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} text
 * @param {() => void} onclick
 * @param {string} label for a screen reader, where the text alone does not say enough
 */
export function button(text, onclick, label = text) {
  const element = make("button", { type: "button", onclick }, text);
  if (label !== text) element.setAttribute("aria-label", label);
  return element;
}

const DOUBLE_CLICK_MS = 1000;

/**
 * Have a button rest while it acts, and for a moment after, so that a double click acts once.
 * @param {HTMLElement} pressed
 * @param {() => unknown} action
 */
export async function once(pressed, action) {
  if (pressed.hasAttribute("aria-disabled")) return;
  pressed.setAttribute("aria-disabled", "true"); // `disabled` would lose the keyboard's place
  const rested = new Promise((resolve) => setTimeout(resolve, DOUBLE_CLICK_MS));
  await Promise.allSettled([action(), rested]);
  pressed.removeAttribute("aria-disabled");
}

/** Show one tab's panel, and hide those of its siblings. @param {string} id */
export function selectTab(id) {
  const chosen = byId(id);
  for (const tab of all("[role=tab]", chosen.parentElement ?? chosen)) {
    tab.setAttribute("aria-selected", String(tab === chosen));
    tab.tabIndex = tab === chosen ? 0 : -1;
    byId(tab.getAttribute("aria-controls") ?? "").hidden = tab !== chosen;
  }
}

export function wireTabs() {
  for (const tab of all("[role=tab]")) {
    tab.onclick = () => selectTab(tab.id);
    tab.onkeydown = ({ key }) => {
      const tabs = all("[role=tab]:not([hidden])", tab.parentElement ?? tab);
      const move = { ArrowLeft: -1, ArrowRight: 1 }[key];
      const next = move && tabs.at((tabs.indexOf(tab) + move) % tabs.length);
      if (!next) return;
      next.focus();
      next.click();
    };
  }
}

/** Tell a screen reader what has just happened. @param {string} text */
export function announce(text) {
  byId("announcement").textContent = text;
}

/**
 * @param {string} name
 * @param {Uint8Array | string} data
 */
export function download(name, data) {
  const parts = /** @type {BlobPart[]} */ ([data]);
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
