// Talking to the server. An answer may hold `go` (an address), `dialog` (HTML), `say` with `undo`, or `trouble`.

import { refresh, showOffline } from "./live.js";

export const dialog = document.getElementById("dialog");
const toasts = document.getElementById("toasts");
const SECONDS_TO_READ = 5;

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Never throws: a failure comes back as `trouble`.
export async function ask(url, body) {
  const sending = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  try {
    const response = await fetch(url, body && sending);
    return read(await response.text(), response.headers.get("Content-Type"));
  } catch {
    return unreachable();
  }
}

export const read = (text, type) => (type?.includes("json") ? JSON.parse(text) : { trouble: { message: text } });
export const unreachable = () => ({ trouble: { message: showOffline(true) } });

export function values(form) {
  const given = Object.fromEntries(form ? new FormData(form) : []);
  for (const box of form?.querySelectorAll("[type=checkbox]") ?? []) given[box.name] = box.checked;
  return given;
}

// A second click does nothing while the first is being answered.
export async function whileBusy(control, work) {
  if (control?.ariaBusy) return;
  control?.setAttribute("aria-busy", "true");
  try {
    return await work();
  } finally {
    control?.removeAttribute("aria-busy");
  }
}

export async function follow(answer, form) {
  if (answer.trouble) return showTrouble(answer.trouble, form);
  if (answer.dialog) return openDialog(answer.dialog);
  if (answer.go) return go(answer.go, answer.say);
  form?.dispatchEvent(new Event("accepted", { bubbles: true }));
  dialog.close();
  await refresh();
  if (answer.say) say(answer.say, answer.undo);
}

export function go(address, message) {
  if (message) sessionStorage.setItem("say", message);
  const url = new URL(address, location);
  if (url.pathname + url.search !== location.pathname + location.search) return location.assign(url);
  history.replaceState(null, "", url);
  history.scrollRestoration = "manual";
  location.reload();
}

export function openDialog(html) {
  dialog.innerHTML = html;
  for (const time of dialog.querySelectorAll("time")) {
    time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
  }
  if (dialog.open) dialog.querySelector("input:not([type=hidden]), button").focus();
  else dialog.showModal();
}

export function toast(className, ...children) {
  const shown = element("div", { className: `toast ${className}` }, ...children);
  for (const old of toasts.querySelectorAll(".toast:not(.lasting)")) old.remove();
  toasts.append(shown);
  return shown;
}

export function say(message, undo) {
  const shown = toast("", element("p", { textContent: message }));
  if (undo) {
    const onclick = async () => follow(await ask(undo.url, undo.body));
    shown.append(element("button", { className: "link", textContent: undo.label, onclick }));
  }
  setTimeout(() => shown.remove(), 1000 * SECONDS_TO_READ * (undo || message.length > 60 ? 4 : 1));
}

// In the form's own place for it, or at the top of a dialog, or else as a message that stays until it is closed.
export function showTrouble({ message, detail, fields = [] }, form, place = form?.querySelector("[data-trouble]")) {
  const lines = [element("p", { textContent: message })];
  if (detail) lines.push(element("p", { className: "detail", lang: "en", textContent: detail }));
  if (!place && dialog.open) {
    place = dialog.querySelector("[data-trouble]") ?? dialog.firstElementChild.insertAdjacentElement("afterend", element("div"));
    place.dataset.trouble = "";
  }
  if (place) {
    place.replaceChildren(element("div", { className: "notice bad", role: "alert" }, ...lines));
    place.scrollIntoView({ block: "nearest" });
  } else {
    const onclick = (event) => event.target.parentElement.remove();
    toast("bad", element("div", {}, ...lines), element("button", { className: "link", textContent: toasts.dataset.close, onclick }));
  }
  const boxes = fields.map((name) => form?.elements[name]).filter((box) => box?.focus);
  for (const box of boxes) box.ariaInvalid = "true";
  if (boxes.length) reveal(boxes[0]);
}

export function reveal(box) {
  box.closest("details")?.setAttribute("open", "");
  box.focus();
}
