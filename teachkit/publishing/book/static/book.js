// Sphinx calls the names of the parts headings, and gives them no level.
addEventListener("DOMContentLoaded", () => {
  for (const caption of document.querySelectorAll(".caption[role=heading]")) caption.setAttribute("aria-level", 3);
});

// Whatever is too wide and scrolls must be within reach of the keyboard.
function markScrolling() {
  for (const box of document.querySelectorAll("article :is(div, table)")) {
    if (box.scrollWidth > box.clientWidth && getComputedStyle(box).overflowX === "auto") box.tabIndex = 0;
  }
}
addEventListener("load", markScrolling);
addEventListener("resize", markScrolling);
addEventListener("toggle", markScrolling, true);

// A handout has the asides unfolded. It has a hint or a solution only if the reader has unfolded it.
addEventListener("beforeprint", () => {
  const asides = [...document.querySelectorAll("article details:not([open])")].filter(
    (fold) => !/^(Hint|Solution)/.test(fold.querySelector("summary").textContent),
  );
  for (const fold of asides) fold.open = true;
  addEventListener("afterprint", () => asides.forEach((fold) => (fold.open = false)), { once: true });
});
