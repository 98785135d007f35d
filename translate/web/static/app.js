// What every screen does. The templates ask for it with `data-` attributes.

import "./files.js";
import { refresh, watch } from "./live.js";
import { ask, dialog, follow, say, showTrouble, values, whileBusy } from "./server.js";

const TYPING_PAUSE = 250;

function send(url, form, button) {
  const body = { ...values(form), ...(button?.name && { [button.name]: button.value }) };
  form?.querySelector("[data-trouble]")?.replaceChildren();
  return whileBusy(form, () => whileBusy(button, async () => follow(await ask(url, body), form)));
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const { target: form, submitter } = event;
  if (!form.matches("[data-filter]")) send(submitter?.getAttribute("formaction") ?? form.getAttribute("action"), form, submitter);
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (button || !menu.contains(target)) menu.open = false;
  }
  if (!button) return;
  if ("closes" in button.dataset) dialog.close();
  if (button.dataset.get) whileBusy(button, async () => follow(await ask(button.dataset.get)));
  if (button.dataset.post) send(button.dataset.post, button.hasAttribute("form") ? button.form : null, button);
});

document.addEventListener("keydown", ({ key, target }) => {
  const menu = target.closest(".menu[open]");
  if (key !== "Escape" || !menu) return;
  menu.open = false;
  menu.firstElementChild.focus();
});

// A filter lives in the address, so that a refresh keeps to it and Back returns to it.
let typing;
document.addEventListener("input", ({ target }) => {
  target.removeAttribute("aria-invalid");
  if (!target.form?.matches("[data-filter]")) return;
  clearTimeout(typing);
  typing = setTimeout(() => {
    history.replaceState(null, "", `?${new URLSearchParams(new FormData(target.form))}`);
    refresh();
  }, TYPING_PAUSE);
});

// A name's box saves itself when it is left. If its dialog is cancelled, it shows what is stored again.
document.addEventListener("change", ({ target }) => {
  if (target.form?.matches("[data-sends-changes]")) target.form.requestSubmit();
});
document.addEventListener("accepted", ({ target }) => {
  for (const box of target.querySelectorAll("input:not([type=hidden], [type=checkbox])")) box.defaultValue = box.value;
});
dialog.addEventListener("close", () => document.querySelectorAll("[data-sends-changes]").forEach((form) => form.reset()));

// The reader opens where it was left.
document.addEventListener("click", ({ target }) => {
  const link = target.closest("a[href$='/read']");
  if (link) link.search = localStorage.getItem(link.pathname) ?? "";
});

// The token is now in a cookie, and need not stay in the address bar.
const address = new URL(location);
if (address.searchParams.has("token")) {
  address.searchParams.delete("token");
  history.replaceState(null, "", address);
}

const left = sessionStorage.getItem("say");
sessionStorage.removeItem("say");
if (left) say(left);

// A screen that shows a run's trouble itself needs no message about it.
const isShown = ({ message }) => [...document.querySelectorAll("main .notice.bad")].some((each) => each.textContent.includes(message));
if (document.body.dataset.pulse) {
  watch(document.body.dataset.pulse, (news) => (news.trouble ? isShown(news.trouble) || showTrouble(news.trouble) : say(news.say)));
}
