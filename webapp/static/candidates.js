// Previews a candidate in place. Each one is also a plain link to the same page.

import { isShortcut, revealScriptedControls } from "./page.js";

const links = [...document.querySelectorAll("#candidates a")];
const STEPS = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1 };
let pending;

async function preview(link) {
  for (const other of links) other.ariaCurrent = other === link ? "true" : null;
  // Until the new candidate is on the page, Accept and Copy would act on the old one.
  for (const button of document.querySelectorAll("#summary button")) button.disabled = true;
  pending?.abort();
  const { signal } = (pending = new AbortController());
  try {
    const reply = await fetch(link.href, { signal });
    if (!reply.ok) throw new Error(reply.statusText);
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    const featuresWereOpen = document.querySelector("#summary details")?.open;
    for (const part of document.querySelectorAll("[data-swap]")) {
      part.replaceWith(page.getElementById(part.id));
    }
    document.querySelector("#summary details")?.toggleAttribute("open", Boolean(featuresWereOpen));
    revealScriptedControls();
    history.replaceState(null, "", link.href);
  } catch {
    if (!signal.aborted) location.assign(link.href);
  }
}

for (const link of links) {
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    preview(link);
  });
}

document.addEventListener("keydown", (event) => {
  const step = STEPS[event.key];
  // Inside an article's text, the arrows scroll it.
  if (!step || !isShortcut(event) || event.target.closest(".body")) return;
  const next = links[links.findIndex((link) => link.ariaCurrent) + step];
  if (!next) return;
  event.preventDefault();
  next.focus();
  preview(next);
});
