// What opens over the page: a word's meaning, a chip's line, and menus. A tap elsewhere or Escape closes them.
(() => {
  const meaning = document.getElementById("meaning");
  const MARGIN = 8;
  let explained;

  function explain(word) {
    explained = word;
    meaning.replaceChildren();
    if (!word) return;
    const term = Object.assign(document.createElement("b"), { textContent: `${word.dataset.term}. ` });
    meaning.append(term, word.dataset.meaning);
    const { left, top, bottom } = word.getBoundingClientRect();
    const { offsetWidth, offsetHeight } = meaning;
    const fitsAbove = top > offsetHeight + 2 * MARGIN;
    meaning.style.left = `${Math.max(MARGIN, Math.min(left, innerWidth - offsetWidth - MARGIN))}px`;
    meaning.style.top = `${scrollY + (fitsAbove ? top - offsetHeight - MARGIN : bottom + MARGIN)}px`;
  }

  // The line stays closed until the pointer or the focus comes to the chip again.
  function dismiss(chip) {
    chip.classList.add("is-dismissed");
    for (const name of ["pointerenter", "focusin"]) {
      chip.addEventListener(name, () => chip.classList.remove("is-dismissed"), { once: true });
    }
  }

  const openMenus = () => [...document.querySelectorAll(".menu[open]")];

  document.addEventListener("click", (event) => {
    if (event.target.matches(".shield")) return;
    const word = event.target.closest("a.word");
    if (word) event.preventDefault();
    explain(word === explained ? undefined : word);
    const isChoice = event.target.matches(".menu-items :is(button[form], [hx-target='#drawer'])");
    openMenus().filter((menu) => isChoice || !menu.contains(event.target)).forEach((
      menu,
    ) => (menu.open = false));
  }, { capture: true });

  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    explain();
    document.querySelectorAll(".option.small:is(:hover, :focus-within)").forEach(dismiss);
    for (const menu of openMenus()) {
      menu.open = false;
      menu.querySelector("summary").focus();
    }
  });

  window.addEventListener("resize", () => explain());

  // Paper has nothing to tap, so what belongs on it is unfolded.
  let unfolded = [];
  window.addEventListener("beforeprint", () => {
    unfolded = [...document.querySelectorAll("details.printed:not([open])")];
    unfolded.forEach((fold) => (fold.open = true));
  });
  window.addEventListener("afterprint", () => unfolded.forEach((fold) => (fold.open = false)));
})();
