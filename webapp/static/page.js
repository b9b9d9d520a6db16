// What every page shares: single-key shortcuts, copying, the theme and the loading note.

const loading = document.getElementById("loading");

export function revealScriptedControls() {
  for (const control of document.querySelectorAll("[data-needs-script]")) control.hidden = false;
}

export function isShortcut(event) {
  const modified = event.ctrlKey || event.metaKey || event.altKey || event.isComposing;
  return !modified && !event.target.closest("input, textarea, select");
}

async function copy(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // Plain HTTP on another host has no clipboard API.
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill, { once: true });
  document.execCommand("copy");
}

document.addEventListener("keydown", (event) => {
  // A held key must not decide one title after another.
  if (!isShortcut(event) || event.repeat) return;
  const control = document.querySelector(`[data-key="${CSS.escape(event.key)}"]`);
  if (!control) return;
  event.preventDefault();
  control.focus();
  if (control.matches("input")) control.select();
  else control.click();
});

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  await copy(button.dataset.copy);
  button.dataset.label ??= button.textContent;
  button.textContent = button.dataset.done;
  setTimeout(() => (button.textContent = button.dataset.label), 1500);
});

document.getElementById("theme").addEventListener("click", () => {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  document.cookie = `baikelink-theme=${root.dataset.theme}; path=/; max-age=31536000; samesite=lax`;
});

document.addEventListener("submit", (event) => {
  // A download leaves the page in place, so nothing would take the note away.
  if (event.submitter?.name !== "download") loading.textContent = loading.dataset.message;
});
for (const link of document.querySelectorAll("a[data-slow]")) {
  link.addEventListener("click", () => {
    if (link.href !== location.href) loading.textContent = loading.dataset.message;
  });
}
addEventListener("pageshow", () => (loading.textContent = ""));

revealScriptedControls();
