// Files in and out: a chosen or dropped one goes up with a progress bar, and a download can fail in words.

import { dialog, element, follow, read, showTrouble, toast, unreachable, whileBusy } from "./server.js";

let lastFile = null;

function put(address, file) {
  const url = new URL(address, location);
  url.searchParams.set("name", file.name);
  const bar = element("progress", { ariaLabel: file.name });
  const shown = toast("lasting", element("bdi", { textContent: file.name }), bar);
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open("PUT", url);
    request.upload.onprogress = ({ loaded, total }) => (bar.value = (0.8 * loaded) / total);
    request.onload = () => resolve(read(request.responseText, request.getResponseHeader("Content-Type")));
    request.onerror = () => resolve(unreachable());
    request.send(file);
  }).finally(() => shown.remove());
}

// Of several books, each is added, and the shelf stays open.
async function upload(input, files, address = input.dataset.upload) {
  for (const file of files) {
    lastFile = file;
    if (file.size > input.dataset.limit * 2 ** 20) return showTrouble({ message: input.dataset.tooLarge });
    const answer = await put(address, file);
    await follow(files.length > 1 && answer.go ? {} : answer);
    if (answer.trouble || answer.dialog) return;
  }
}

async function download(link) {
  const response = await fetch(link.href).catch(() => null);
  if (!response?.ok) return follow(response ? read(await response.text(), response.headers.get("Content-Type")) : unreachable());
  const [, coded, quoted] = /filename(?:\*=utf-8''(.+)|="(.+)")/i.exec(response.headers.get("Content-Disposition"));
  const href = URL.createObjectURL(await response.blob());
  element("a", { href, download: quoted ?? decodeURIComponent(coded) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

document.addEventListener("change", async ({ target }) => {
  if (!target.matches("[data-upload]")) return;
  const files = [...target.files];
  target.value = "";
  target.closest(".menu")?.removeAttribute("open");
  await upload(target, files);
});

document.addEventListener("click", async (event) => {
  const again = event.target.closest("[data-uploads-again]");
  const link = event.target.closest("a[download]");
  if (again) {
    dialog.close();
    await follow(await put(again.dataset.uploadsAgain, lastFile));
  } else if (link) {
    event.preventDefault();
    await whileBusy(link, () => download(link));
  }
});

// A file that is dropped on a book may be a new version of it. Anywhere else on the shelf it is a new book.
const zoneOf = ({ target }) => target.closest?.("[data-drop]") ?? document.querySelector("[data-drop]");
const light = (zone) => document.querySelectorAll("[data-drop]").forEach((each) => each.classList.toggle("over", each === zone));

document.addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  light(zoneOf(event));
});
document.addEventListener("dragleave", () => light(null));
document.addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  light(null);
  const files = [...event.dataTransfer.files];
  const zone = files.length > 1 ? document.querySelector("[data-drop]") : zoneOf(event);
  if (zone) upload(zone.querySelector("[data-upload]"), files, zone.dataset.drop);
});
