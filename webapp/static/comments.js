// Offers to mark the text that is selected in a comment.

// Offsets count code points of the comment itself, without the labels that follow its mentions.
function offset(comment, node, within) {
  const before = new Range();
  before.setStart(comment, 0);
  before.setEnd(node, within);
  const copy = before.cloneContents();
  for (const label of copy.querySelectorAll("small")) label.remove();
  return [...copy.textContent].length;
}

function selected() {
  const selection = getSelection();
  if (selection.isCollapsed) return null;
  const range = selection.getRangeAt(0);
  const comment = range.startContainer.parentElement?.closest("[data-comment]");
  if (!comment?.contains(range.endContainer)) return null;
  const start = offset(comment, range.startContainer, range.startOffset);
  const end = offset(comment, range.endContainer, range.endOffset);
  return start < end ? `${comment.dataset.comment}-${start}-${end}` : null;
}

let hiding;
function offerSelection() {
  const offer = document.getElementById("mark-selected");
  if (!offer) return;
  const mention = selected();
  clearTimeout(hiding);
  // A tap on the offer ends the selection before it becomes a click.
  if (!mention) return void (hiding = setTimeout(() => (offer.hidden = true), 400));
  const url = new URL(offer.href);
  url.searchParams.set("mention", mention);
  Object.assign(offer, { href: url, hidden: false });
  offer.querySelector("q").textContent = getSelection().toString().slice(0, 20);
}

document.addEventListener("selectionchange", offerSelection);
// On a slow line, text can be selected before this script arrives.
offerSelection();
