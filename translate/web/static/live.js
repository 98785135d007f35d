// Keeps a page up to date: when the server's version changes, each `data-live` part that differs is replaced.
// A part that holds other parts has a value in `data-live`, and is replaced only when that differs.

const SHORTEST_PAUSE = 1000;
const parts = (page) => page.querySelectorAll("[data-live]");
const shape = (part) => part.dataset.live || part.outerHTML;
const served = new Map([...parts(document)].map((part) => [part.id, shape(part)]));
let latest = 0;
let isBehind = false;

// What the user is in the middle of is left alone, and caught up with later.
function isInUse(part) {
  const isTyped = (box) => box.type !== "hidden" && box.value !== box.defaultValue && box === document.activeElement;
  return part.querySelector("[contenteditable=true], .menu[open]") || [...part.querySelectorAll("input")].some(isTyped);
}

function replace(part, fresh) {
  const focused = part.contains(document.activeElement) ? document.activeElement : null;
  for (const each of [fresh, ...parts(fresh)]) served.set(each.id, shape(each));
  part.replaceWith(fresh);
  if (!focused) return;
  const heir = document.getElementById(focused.id) ?? document.getElementById(focused.dataset.then) ?? fresh;
  heir.focus({ preventScroll: true });
  if (focused.selectionEnd) heir.setSelectionRange?.(focused.selectionStart, focused.selectionEnd);
}

export async function refresh() {
  const turn = ++latest;
  const response = await fetch(location.href, { headers: { Accept: "text/html" } }).catch(() => null);
  const page = response?.ok && new DOMParser().parseFromString(await response.text(), "text/html");
  if (turn !== latest) return;
  isBehind = !response;
  for (const fresh of page ? parts(page) : []) {
    const part = document.getElementById(fresh.id);
    if (!part || served.get(fresh.id) === shape(fresh)) continue;
    if (isInUse(part)) isBehind = true;
    else replace(part, fresh);
  }
  document.dispatchEvent(new Event("refreshed"));
}

// Has the next refresh replace a part that was changed on this side.
export const forget = (part) => served.delete(part.id);

export function showOffline(isOffline) {
  const notice = document.getElementById("offline");
  notice.hidden = !isOffline;
  document.body.classList.toggle("offline", isOffline);
  return notice.textContent;
}

export async function watch(address, onNews) {
  const url = new URL(address, location);
  let { version } = document.body.dataset;
  url.searchParams.set("since", document.body.dataset.now);
  for (;;) {
    const began = performance.now();
    if (!document.hidden) {
      const response = await fetch(url).catch(() => null);
      showOffline(!response || response.status === 403);
      if (response?.ok) {
        const pulse = await response.json();
        if (pulse.since) url.searchParams.set("since", pulse.since);
        if (pulse.version !== version || isBehind) await refresh();
        version = pulse.version;
        pulse.news?.forEach(onNews);
      }
    }
    // On a long book, most of the processor's time is left to the run.
    const pause = Math.max(SHORTEST_PAUSE, 3 * (performance.now() - began));
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}
