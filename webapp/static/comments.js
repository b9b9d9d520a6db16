// Opens a mention's card and filters by entity, without moving or reloading the page.

const linked = document.querySelector(".linked");

function open(mention) {
  linked.querySelector(".mention[aria-current]")?.removeAttribute("aria-current");
  linked.querySelector(".mention-card.open")?.classList.remove("open");
  if (!mention) return;
  mention.ariaCurrent = "true";
  const card = linked.querySelector(mention.hash);
  card.classList.add("open");
  card.focus({ preventScroll: true });
}

function close() {
  linked.querySelector(".mention[aria-current]")?.focus();
  open(null);
}

function filter(button) {
  const entity = button.ariaPressed === "true" ? null : button.value;
  for (const other of linked.querySelectorAll("[name=entity]")) {
    other.ariaPressed = String(other.value === entity);
  }
  for (const comment of linked.querySelectorAll("[data-entities]")) {
    comment.hidden = entity !== null && !JSON.parse(comment.dataset.entities).includes(entity);
  }
}

linked?.addEventListener("click", (event) => {
  const mention = event.target.closest(".mention");
  // When only some comments are on the page, the server filters instead.
  const entity = event.target.closest("[data-complete-thread] [name=entity]");
  if (mention) open(mention);
  else if (event.target.closest(".close")) close();
  else if (entity?.value) filter(entity);
  else return;
  event.preventDefault();
});

linked?.addEventListener("keydown", (event) => {
  if (event.key === "Escape") close();
});
