/** Drawing a panel again without taking a field from under the hand that is using it. */

/**
 * @param {Element} panel
 * @param {Node[]} children
 * @param {Element | null} typedIn a field whose text has not been taken in yet
 */
export function redraw(panel, children, typedIn) {
  const fresh = document.createElement("div");
  fresh.append(...children);
  const held = document.activeElement;
  const isField = held?.matches("textarea, input:not([type=radio], [type=checkbox])");
  const twin =
    held && isField && panel.contains(held) && fresh.querySelector(`#${CSS.escape(held.id)}`);
  if (!held || !twin) return panel.replaceChildren(...fresh.childNodes);

  const [field, newer] = /** @type {HTMLInputElement[]} */ ([held, twin]);
  if (field !== typedIn && field.value !== newer.value) field.value = newer.value;
  field.ariaValueText = newer.ariaValueText;
  // The field and its ancestors stay, since one that is moved loses its caret. The rest is new.
  let [kept, made] = [held, twin];
  while (kept !== panel && kept.parentElement && made.parentElement) {
    const siblings = [...made.parentElement.childNodes];
    const [at, parent] = [siblings.indexOf(made), made.parentElement];
    for (const old of [...kept.parentElement.childNodes]) if (old !== kept) old.remove();
    kept.before(...siblings.slice(0, at));
    kept.after(...siblings.slice(at + 1));
    [kept, made] = [kept.parentElement, parent];
    kept.ariaLabel = made.ariaLabel;
  }
}
