// The reader: choosing a paragraph, editing it in place, and stepping through those to check.

import "./app.js";
import { coded, place, putCursorAtEnd, splitParagraph, toggleItalics } from "./editor.js";
import { forget, refresh } from "./live.js";
import { ask, dialog, element, follow, openDialog, whileBusy } from "./server.js";

const TOOLS_HEIGHT = 80;

const byId = (id) => document.getElementById(id);
const text = byId("text");
const palette = byId("palette");
const url = (path, query = {}) => `${text.dataset.url}/${path}?${new URLSearchParams(query)}`;
const rowOf = (key) => [...text.children].find((row) => row.dataset.key === key);
const targetOf = (row) => row.querySelector(".target");

const firstInView = () => [...text.children].find((row) => row.getBoundingClientRect().bottom > TOOLS_HEIGHT) ?? text.lastElementChild;

let chosenKey = null;
// While a paragraph is being edited: its element, and its markup and coded text as they were.
let editing = null;
const chosen = () => rowOf(chosenKey);
const isChanged = () => editing && coded(editing.target) !== editing.coded;

function choose(row, { scroll } = {}) {
  if (row !== chosen()) byId("place").textContent = "";
  chosen()?.removeAttribute("aria-current");
  chosenKey = row?.dataset.key;
  row?.setAttribute("aria-current", "true");
  palette.hidden = !row;
  if (!scroll) return;
  row.focus({ preventScroll: true });
  row.scrollIntoView({ block: row.offsetHeight > innerHeight * 0.7 ? "start" : scroll });
}

function beginEdit(row) {
  const target = targetOf(row);
  editing = { target, html: target.innerHTML, coded: coded(target) };
  Object.assign(target, { contentEditable: "true", role: "textbox", ariaLabel: text.dataset.label, ariaMultiLine: "true" });
  palette.classList.add("editing");
  const formats = byId("formats");
  const models = row.querySelectorAll(".source :is([data-marker], .atom:not(.place))");
  formats.replaceChildren(...[...models].slice(0, 8).map((model) => {
    const title = formats.dataset[model.dataset.atom ? "atomLabel" : "pairLabel"];
    const shown = model.cloneNode();
    shown.textContent = model.textContent;
    return element("button", { title, ariaLabel: `${title}: ${model.ariaLabel ?? model.textContent}`, onclick: () => place(target, model) }, shown);
  }));
}

function endEdit({ restore }) {
  if (!editing) return;
  const { target, html } = editing;
  const hadFocus = !document.activeElement || [target, document.body].includes(document.activeElement) || palette.contains(document.activeElement);
  editing = null;
  for (const name of ["contenteditable", "role", "aria-label", "aria-multiline"]) target.removeAttribute(name);
  if (restore) target.innerHTML = html;
  else forget(target.closest("article"));
  palette.classList.remove("editing");
  if (hadFocus) target.closest("article").focus({ preventScroll: true });
}

// Whether the paragraph is now saved. If not, it stays open with what was typed.
let saving = null;
function save() {
  saving ??= (async () => {
    if (!isChanged()) return endEdit({ restore: true }) ?? true;
    const { key, was } = editing.target.closest("article").dataset;
    const answer = await ask(url("edit"), { key, was, text: coded(editing.target) });
    if (answer.say) endEdit({ restore: false });
    follow(answer);
    return !editing;
  })().finally(() => (saving = null));
  return saving;
}

function move(step) {
  const rows = [...text.children];
  const next = chosen() ? rows[rows.indexOf(chosen()) + step] : firstInView();
  if (next) choose(next, { scroll: "nearest" });
}

async function step(back) {
  const position = chosen()?.dataset.position ?? text.firstElementChild.dataset.position - !back;
  const answer = await ask(url("next", { position, back }));
  if (!answer.key) return follow(answer);
  if (!rowOf(answer.key)) {
    sessionStorage.setItem("place", answer.place);
    return location.assign(answer.url);
  }
  choose(rowOf(answer.key), { scroll: "center" });
  byId("place").textContent = answer.place;
}

const withChosen = (act) => () => chosen() && act(chosen().dataset, chosen());
const ACTIONS = {
  down: () => move(1),
  up: () => move(-1),
  next: () => step(false),
  previous: () => step(true),
  edit: withChosen((_, row) => {
    beginEdit(row);
    targetOf(row).focus();
    putCursorAtEnd(targetOf(row));
  }),
  save,
  cancel() {
    endEdit({ restore: true });
    return refresh();
  },
  italic: () => toggleItalics(editing.target),
  accept: withChosen(async ({ key, was }, row) => {
    if (row.querySelector("[data-does=accept]")) await follow(await ask(url("accept"), { key, was }));
  }),
  again: withChosen(async ({ key }) => follow(await ask(url("again", { key })))),
  history: withChosen(async ({ key }) => follow(await ask(url("history", { key })))),
  help: () => openDialog(byId("help").innerHTML),
  find: () => byId("find").click(),
  nextChapter: () => byId("next-chapter")?.click(),
  previousChapter: () => byId("previous-chapter")?.click(),
  leave: () => choose(null),
};
const KEYS = {
  j: "down", k: "up", n: "next", p: "previous", e: "edit", a: "accept", r: "again", h: "history", f: "find",
  "?": "help", "]": "nextChapter", "[": "previousChapter", escape: "leave",
};
const KEYS_ON_A_ROW = { enter: "edit", arrowdown: "down", arrowup: "up" };

function editingKey(event) {
  const isCommand = event.ctrlKey || event.metaKey;
  if (event.key === "Enter") return event.shiftKey ? () => splitParagraph(editing.target) : save;
  if (event.key === "Escape") return ACTIONS.cancel;
  return isCommand && { i: ACTIONS.italic, s: save }[event.key];
}

document.addEventListener("keydown", (event) => {
  // Enter and Escape also end the composing of a Chinese or Japanese word, which Safari tells only by its code.
  if (dialog.open || event.isComposing || event.keyCode === 229) return;
  const key = event.key.toLowerCase();
  let action;
  if (editing) action = (event.target === editing.target || key === "escape") && editingKey(event);
  else if (!(event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select"))) {
    action = ACTIONS[KEYS[key] ?? (event.target.matches("article") && KEYS_ON_A_ROW[key])];
  }
  if (!action) return;
  event.preventDefault();
  action();
});

// Tab leads into the text, and from there the arrows go on.
text.addEventListener("focusin", ({ target }) => target.matches("article") && !editing && choose(target));

// With a mouse, a click in the translation edits at that very place. A finger may only be scrolling.
text.addEventListener("pointerdown", ({ target, pointerType, button }) => {
  const row = target.closest("article");
  if (pointerType !== "mouse" || button || !target.closest(".target") || editing?.target === targetOf(row) || isChanged()) return;
  endEdit({ restore: true });
  choose(row);
  beginEdit(row);
});

document.addEventListener("click", async (event) => {
  const { target } = event;
  const link = isChanged() && target.closest("a[href]");
  if (link) event.preventDefault();
  const key = target.closest("#text article")?.dataset.key;
  const button = target.closest("[data-does]");
  const staysOpen = target.closest("#palette, #dialog, #toasts") || !target.isConnected || (key === chosenKey && !button);
  const editsNext = editing && !staysOpen && event.pointerType === "mouse" && target.closest(".target");
  if (editing && !staysOpen && !(await save())) return;
  if (link) location.assign(link.href);
  if (key) choose(rowOf(key));
  if (editsNext) {
    ACTIONS.edit();
    const cursor = document.caretPositionFromPoint?.(event.clientX, event.clientY);
    if (editing.target.contains(cursor?.offsetNode)) getSelection().collapse(cursor.offsetNode, cursor.offset);
  }
  if (button) whileBusy(button, ACTIONS[button.dataset.does]);
});

// The palette's buttons work on the selection, so they must not take it.
palette.addEventListener("mousedown", (event) => editing && event.preventDefault());
text.addEventListener("paste", (event) => {
  event.preventDefault();
  document.execCommand("insertText", false, event.clipboardData.getData("text/plain").replace(/\s*[\r\n]\s*/g, " "));
});
text.addEventListener("beforeinput", (event) => {
  if (/^format|^insert(FromDrop|Paragraph|LineBreak)/.test(event.inputType)) event.preventDefault();
  if (event.inputType === "insertParagraph") save();
});
dialog.addEventListener("accepted", () => endEdit({ restore: false }));
addEventListener("beforeunload", (event) => isChanged() && event.preventDefault());
addEventListener("pagehide", () => localStorage.setItem(location.pathname, new URLSearchParams({ at: firstInView().dataset.key })));
document.addEventListener("refreshed", () => chosen()?.setAttribute("aria-current", "true"));
byId("chapter").addEventListener("change", ({ target }) => location.assign(url("read", { chapter: target.value })));

for (const box of document.querySelectorAll("[data-view]")) {
  const name = `without-${box.dataset.view}`;
  const show = () => document.body.classList.toggle(name, !box.checked);
  box.checked = !localStorage.getItem(name);
  box.addEventListener("change", () => localStorage.setItem(name, show() ? "yes" : ""));
  show();
}

if (rowOf(text.dataset.at)) choose(rowOf(text.dataset.at), { scroll: "center" });
byId("place").textContent = sessionStorage.getItem("place");
sessionStorage.removeItem("place");
