// Building elements. Text always goes in as text nodes, so it can never become markup.

const SVG = "http://www.w3.org/2000/svg";

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined || value === false) continue;
    if (typeof value === "function") node.addEventListener(name.slice(2), value);
    else node.setAttribute(name, value === true ? "" : value);
  }
  return put(node, ...children);
}

/** Replaces the children of `node`. Lists are flattened, and empty values left out. */
export function put(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

export const el = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS(SVG, tag), attributes, children);

export const byId = (id) => document.getElementById(id);

export const button = (label, onclick, attributes = {}) =>
  el("button", { type: "button", onclick, ...attributes }, label);

/** Sets custom properties, which the style sheets turn into positions. */
export function setVars(node, values) {
  for (const [name, value] of Object.entries(values)) node.style.setProperty(`--${name}`, value);
  return node;
}

export const spaced = (name) => String(name).replaceAll("_", " ");
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const listed = (words) => new Intl.ListFormat("en").format(words);
export const dated = (seconds) =>
  new Date(seconds * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/** A drop-down list of `[value, label]` entries. */
export const menu = (attributes, entries, chosen) =>
  el(
    "select",
    attributes,
    entries.map(([value, label]) =>
      el("option", { value, selected: String(value) === String(chosen) }, label),
    ),
  );

export function openDialog(title, ...content) {
  const close = button("✕", () => dialog.close(), { class: "close", "aria-label": "Close" });
  const dialog = el(
    "dialog",
    {
      "aria-label": title,
      onclose: () => dialog.remove(),
      onclick: (event) => event.target === dialog && dialog.close(),
    },
    el("div", { class: "sheet" }, el("header", {}, el("h2", {}, title), close), content),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
