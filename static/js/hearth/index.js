/** Opens the weekly review that the portal has put on the page, unless a death is showing. */

document.addEventListener("bardo:page", () => {
  const review = document.querySelector("dialog[data-unopened]");
  if (!(review instanceof HTMLDialogElement) || document.querySelector("dialog[open]")) return;
  delete review.dataset.unopened;
  review.showModal();
});
