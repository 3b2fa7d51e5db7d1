// Keeps a page of the inspector up to date. It asks for the page again, and gets 204 unless the world has changed.
"use strict";

const INTERVAL = 1000;
const toggle = document.getElementById("live");
const regions = (page) => [...page.querySelectorAll("[data-live]")];
const versionOf = (page) => page.querySelector("meta[name=version]").content;

// As the server sent them, since opening a <details> changes what the page holds.
const sent = new Map(regions(document).map((region) => [region.id, region.innerHTML]));
let version = versionOf(document);
let paused = false;

function show(state) {
  if (toggle.dataset.state !== state) toggle.textContent = toggle.dataset.state = state;
}

function replace(region, fresh) {
  const opened = [...region.querySelectorAll("details[open]")].map((details) => details.id);
  const focused = region.contains(document.activeElement) && document.activeElement.id;
  sent.set(region.id, fresh.innerHTML);
  region.replaceChildren(...fresh.childNodes);
  for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

async function refresh() {
  const response = await fetch(location.href, { headers: { "Twinyard-Version": version } });
  if (!response.ok) return { 401: "Signed out", 404: "Gone" }[response.status] ?? "Failing";
  if (response.status === 204) {
    document.getElementById("now")?.replaceChildren(response.headers.get("Twinyard-Clock"));
  } else {
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    version = versionOf(page);
    for (const fresh of regions(page)) {
      if (sent.get(fresh.id) !== fresh.innerHTML) replace(document.getElementById(fresh.id), fresh);
    }
  }
  return "Live";
}

async function poll() {
  const start = performance.now();
  // An update would take away the text that somebody is about to copy.
  if (!paused && !document.hidden && getSelection().isCollapsed) {
    const state = await refresh().catch(() => "Offline");
    if (!paused) show(state);
  }
  // A page that is slow to make, such as a huge diff, takes a tenth of the host's time at most.
  setTimeout(poll, Math.max(INTERVAL, 9 * (performance.now() - start)));
}

toggle.addEventListener("click", () => {
  paused = !paused;
  show(paused ? "Paused" : "Live");
});

document.addEventListener("click", (event) => {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(event.target);
});

document.addEventListener("keydown", (event) => {
  const menu = event.key === "Escape" && document.querySelector(".menu[open]");
  if (!menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

show("Live");
toggle.hidden = false;
setTimeout(poll, INTERVAL);
