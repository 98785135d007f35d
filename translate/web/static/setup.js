// The set-up form: the boxes that a service needs, the test, and a price that follows every change.

import "./app.js";
import { ask, element, follow, reveal, showTrouble, values, whileBusy } from "./server.js";

const OF_A_SERVICE = "model api_base api_format prompt_format key input output cached context_window rpm".split(" ");

const byId = (id) => document.getElementById(id);
const form = byId("setup");
const boxes = form.elements;
const price = byId("price");

function showService() {
  const service = boxes.provider.selectedOptions[0].dataset;
  byId("address").hidden = !("asksAddress" in service || boxes.api_base.value);
  byId("key").hidden = "keyless" in service;
  boxes.api_base.placeholder = service.address ?? "";
  boxes.model.placeholder = service.model ?? "";
  Object.assign(byId("key-page"), { hidden: !service.keyPage, href: service.keyPage || "/" });
}

function showKey(state) {
  if (!state) return;
  for (const each of form.querySelectorAll("[data-state]")) each.hidden = !each.dataset.state.includes(state);
  if (state === "remembered") boxes.remember.checked = true;
}

function clearTest() {
  byId("tested").textContent = "";
  byId("test-trouble").replaceChildren();
}

// One forecast at a time, since a long book's takes a while. The key has no part in it.
let priced;
async function showPrice() {
  const current = () => JSON.stringify({ ...values(form), key: "" });
  await whileBusy(price, async () => {
    while (priced !== current()) {
      priced = current();
      const answer = await ask(form.dataset.price, JSON.parse(priced));
      if (priced !== current()) continue;
      if (answer.price) price.innerHTML = answer.price;
      else price.replaceChildren(element("p", { className: "quiet", textContent: answer.trouble.message }));
    }
  });
}

async function test() {
  clearTest();
  const answer = await ask("/key/test", values(form));
  byId("models").replaceChildren(...(answer.models ?? []).map((value) => element("option", { value })));
  if (answer.trouble) return showTrouble(answer.trouble, form, byId("test-trouble"));
  byId("tested").textContent = answer.tested;
  boxes.model.value = answer.model;
  if (!answer.model) boxes.model.focus();
  showPrice();
}

form.addEventListener("change", async ({ target }) => {
  if (target === boxes.provider) {
    // None of these belongs to another service, least of all the key.
    for (const name of OF_A_SERVICE) boxes[name].value = "";
    boxes.service_tier.checked = boxes.remember.checked = false;
    byId("models").replaceChildren();
    showService();
  }
  showPrice();
  if ([boxes.provider, boxes.api_base].includes(target)) showKey((await ask("/key", values(form))).key);
});
form.addEventListener("input", ({ target }) => target.closest("fieldset") && target !== boxes.remember && clearTest());
byId("test").addEventListener("click", () => whileBusy(byId("test"), test));
byId("forget").addEventListener("click", async () => {
  const answer = await ask("/key/forget", values(form));
  boxes.remember.checked = false;
  showKey(answer.key);
  follow(answer);
});

price.addEventListener("click", ({ target }) => {
  if (target.dataset.reveals) reveal(boxes[target.dataset.reveals]);
  const box = boxes[target.dataset.sets];
  if (!box) return;
  Object.assign(box, box.type === "checkbox" ? { checked: true } : { value: target.value });
  showPrice();
});

// A list of suggestions shows only those that match what the box holds, so the box steps aside while it is chosen from.
for (const box of [boxes.language, boxes.model]) {
  let before;
  box.addEventListener("pointerdown", () => {
    if (box === document.activeElement || !box.value || box.list.options.length < 2) return;
    before = { value: box.value, placeholder: box.placeholder };
    Object.assign(box, { value: "", placeholder: box.value });
  });
  box.addEventListener("blur", () => {
    if (before) Object.assign(box, { value: box.value || before.value, placeholder: before.placeholder });
    before = null;
  });
}

// The sample's own requests sharpen the forecast.
const isSampling = () => Boolean(document.querySelector("#sample .working"));
let wasWorking = isSampling();
document.addEventListener("refreshed", () => {
  const isWorking = isSampling();
  if (wasWorking && !isWorking) {
    priced = null;
    showPrice();
  }
  wasWorking = isWorking;
});

showService();
showKey(form.dataset.key);
showPrice();
