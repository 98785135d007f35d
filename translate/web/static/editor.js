// Editing a paragraph as it looks. Elements with `data-marker` and `data-atom` stand for the book's own markup.

import { element } from "./server.js";

const ITALIC = "999001";
const NEW_PARAGRAPH = "999000";
const WORD_JOINER = "\u2060";

// Back to coded text. The server sees to it that each of the source's markers is there just once.
export function coded(node) {
  // A typed "<1>" must stay text.
  if (node.nodeType === Node.TEXT_NODE) return node.data.replace(/<(?=\/?\d)/g, `<${WORD_JOINER}`);
  if (node.dataset?.atom) return `<${node.dataset.atom}/>`;
  if (node.nodeName === "BR") return " ";
  const inside = [...node.childNodes].map(coded).join("");
  const marker = node.dataset?.marker ?? (["I", "EM"].includes(node.nodeName) && ITALIC);
  return marker ? `<${marker}>${inside}</${marker}>` : inside;
}

function rangeIn(paragraph) {
  const range = getSelection().rangeCount ? getSelection().getRangeAt(0) : null;
  return range && paragraph.contains(range.commonAncestorContainer) ? range : null;
}

const unwrap = (wrapper) => wrapper.replaceWith(...wrapper.childNodes);

function wrap(range, wrapper) {
  wrapper.append(range.extractContents());
  range.insertNode(wrapper);
  getSelection().selectAllChildren(wrapper);
}

function insert(range, atom) {
  range.collapse(false);
  range.insertNode(atom);
  range.setStartAfter(atom);
}

export function toggleItalics(paragraph) {
  const range = rangeIn(paragraph);
  if (!range) return;
  const italics = [...paragraph.querySelectorAll("em, i")].filter((each) => each.textContent && range.intersectsNode(each));
  const around = italics.find((each) => each.textContent.includes(range.toString()));
  if (around) return unwrap(around);
  if (range.collapsed) return;
  const emphasis = element("em");
  emphasis.dataset.marker = ITALIC;
  wrap(range, emphasis);
}

export function splitParagraph(paragraph) {
  const atom = element("span", { className: "atom paragraph", contentEditable: "false" });
  atom.dataset.atom = NEW_PARAGRAPH;
  const range = rangeIn(paragraph);
  if (range) insert(range, atom);
}

// Puts a note mark of the source at the cursor, or a link or a style of the source on the selected words.
export function place(paragraph, model) {
  const range = rangeIn(paragraph);
  const { atom, marker } = model.dataset;
  if (!range || (marker && range.collapsed)) return;
  const olds = paragraph.querySelectorAll(atom ? `[data-atom="${atom}"]` : `[data-marker="${marker}"]`);
  const fresh = model.cloneNode();
  if (atom) insert(range, fresh);
  else wrap(range, fresh);
  for (const old of [...olds, ...fresh.querySelectorAll(`[data-marker="${marker}"]`)]) unwrap(old);
}

export function putCursorAtEnd(paragraph) {
  getSelection().selectAllChildren(paragraph);
  getSelection().collapseToEnd();
}
