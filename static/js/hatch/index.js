/** Follows a `data-onward` link as soon as a waiting page gains one. */

document.addEventListener("bardo:page", () => {
  const link = document.querySelector("a[data-onward]");
  // Replaced, or Back would come to a page that sends its reader straight on again.
  if (link instanceof HTMLAnchorElement) location.replace(link.href);
});
