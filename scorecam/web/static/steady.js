// Keeps the part of the page that was last tapped in its place, when what lies above it grows or shrinks.

/** The `data-steady` key of the part that was last tapped. Taps on the sticky bar are ignored. */
let tapped = null;

document.querySelector("main").addEventListener("click", ({ target }) => {
  if (!target.closest(".stage")) tapped = target.closest("[data-steady]")?.dataset.steady;
}, true);

const boxOf = (key) => key && document.querySelector(`[data-steady="${CSS.escape(key)}"]`)?.getBoundingClientRect();

/** Gives a function that scrolls that part back to where it is now, if it is in view. */
export function scrollKeeper() {
  const [key, before] = [tapped, boxOf(tapped)];
  return () => {
    const after = boxOf(key);
    if (before && after && before.top < innerHeight && before.bottom > 0) scrollBy(0, after.top - before.top);
  };
}
