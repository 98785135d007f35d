"use strict";

const byId = (id) => document.getElementById(id);
const map = byId("map");
const detail = byId("detail");
let chosen = null;

// Built from text nodes, so that nothing in a book is ever parsed as markup.
function quote(paragraph, sentence, word) {
  const [first, ...rest] = word ? sentence.split(word) : [sentence];
  paragraph.replaceChildren(first);
  for (const text of rest) {
    const mark = document.createElement("mark");
    mark.textContent = word;
    paragraph.append(mark, text);
  }
}

const breaksBeside = (button) => [...button.parentElement.querySelectorAll(".break")];

function show(button) {
  chosen?.removeAttribute("aria-current");
  chosen = button;
  button.setAttribute("aria-current", "true");
  const breaks = breaksBeside(button);
  const index = breaks.indexOf(button);
  // A name is one tab stop, however many breaks it has; the arrow keys reach the others.
  for (const each of breaks) each.tabIndex = each === button ? 0 : -1;

  const row = button.closest("tr");
  const name = row.querySelector(".source").textContent;
  byId("detail-name").textContent = name;
  byId("detail-rendering").textContent = row.querySelector(".stands").textContent;
  byId("detail-found").textContent = button.dataset.found;
  byId("detail-place").textContent = button.dataset.place;
  byId("detail-count").textContent = `${index + 1} of ${breaks.length}`;
  quote(byId("detail-source"), button.dataset.source, name);
  quote(byId("detail-target"), button.dataset.target, button.dataset.found);
  byId("previous").setAttribute("aria-disabled", index === 0);
  byId("next").setAttribute("aria-disabled", index === breaks.length - 1);
  detail.hidden = false;
  document.documentElement.style.setProperty("--covered", `${detail.offsetHeight + 32}px`);
  button.scrollIntoView({ block: "nearest" });
}

function step(from, distance) {
  const breaks = breaksBeside(from);
  show(breaks[Math.max(0, Math.min(breaks.length - 1, breaks.indexOf(from) + distance))]);
}

function closeDetail() {
  if (!chosen) return;
  detail.hidden = true;
  chosen.removeAttribute("aria-current");
  chosen.focus();
  chosen = null;
}

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

function filter() {
  const wanted = folded(byId("search").value.trim());
  const flaggedOnly = byId("flagged-only").checked;
  const rows = [...map.tBodies[0].rows];
  for (const row of rows) {
    const matches = [...row.querySelectorAll("bdi")].some((text) => folded(text.textContent).includes(wanted));
    row.hidden = !matches || (flaggedOnly && !row.classList.contains("flagged"));
  }
  byId("nothing").hidden = rows.some((row) => !row.hidden);
}

const STEPS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

map.addEventListener("click", ({ target }) => {
  if (target.matches(".break")) show(target);
});
map.addEventListener("keydown", (event) => {
  if (!(event.key in STEPS) || event.altKey || event.metaKey) return;
  event.preventDefault();
  step(event.target, STEPS[event.key]);
  chosen.focus();
});
document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") closeDetail();
});
byId("previous").addEventListener("click", () => step(chosen, -1));
byId("next").addEventListener("click", () => step(chosen, 1));
byId("close").addEventListener("click", closeDetail);
byId("search").addEventListener("input", filter);
byId("flagged-only").addEventListener("change", filter);
