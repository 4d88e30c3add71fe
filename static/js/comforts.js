// Small conveniences. Every page works without them.
(() => {
  function showLevelInView() {
    const today = document.querySelector(".grid thead .today");
    if (today) {
      today.closest(".scroller").scrollLeft = today.offsetLeft - today.parentElement.cells[0].offsetWidth -
        today.offsetWidth;
    }
    const level = document.querySelector(".strip [aria-current]");
    if (!level) return;
    const strip = level.closest(".strip");
    strip.scrollLeft = level.offsetLeft - strip.offsetLeft - (strip.clientWidth - level.offsetWidth) / 2;
  }
  showLevelInView();

  let address = location.pathname;
  document.addEventListener("htmx:afterSettle", () => {
    if (address === location.pathname) return;
    address = location.pathname;
    showLevelInView();
    // Another level is a new page: start at its top, unless the top is already in sight.
    if (document.querySelector("#page h1").getBoundingClientRect().bottom < 0) window.scrollTo(0, 0);
    if (document.activeElement === document.body) {
      document.getElementById("page").focus({ preventScroll: true });
    }
  });

  document.addEventListener("click", async ({ target }) => {
    if (target.matches(".dock > .close")) document.getElementById("notices").replaceChildren();
    if (target.matches("[data-print]")) window.print();
    if (!target.matches("[data-copy]")) return;
    const field = document.getElementById(target.dataset.copy);
    field.select();
    // The clipboard is only offered on HTTPS. Without it the link is left selected.
    await navigator.clipboard?.writeText(field.value);
    target.textContent = navigator.clipboard ? "Copied" : "Selected";
  });

  // The grid has hundreds of cells, so the arrow keys move among them.
  document.addEventListener("keydown", (event) => {
    const cell = event.target.closest(".grid td");
    const [across, down] =
      { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key] ?? [];
    if (!cell || across === undefined) return;
    event.preventDefault();
    const rows = [...document.querySelectorAll(".grid tr:has(button)")];
    rows[rows.indexOf(cell.parentElement) + down]?.cells[cell.cellIndex + across]?.querySelector("button")
      ?.focus();
  });

  // An ordinary form ignores a second press for a while. It would cancel the first response, which may carry
  // a new guest's cookie.
  const PATIENCE_MS = 10_000;
  let lastSent = {};
  const lockTexts = (form, isLocked) =>
    form.querySelectorAll("input, textarea").forEach((each) => (each.readOnly = isLocked));
  const isChecking = (form) =>
    form?.matches("[aria-busy]:has([data-resubmit])") && !lastSent.button?.matches(".primary");
  document.addEventListener("submit", (event) => {
    if (event.defaultPrevented) return;
    if (lastSent.form === event.target && event.timeStamp - lastSent.at < PATIENCE_MS) event.preventDefault();
    else if (event.target.matches("[aria-busy]")) event.preventDefault();
    else lastSent = { form: event.target, at: event.timeStamp, button: event.submitter };
    if (event.defaultPrevented || !event.target.matches("[data-busy]")) return;
    event.target.setAttribute("aria-busy", "true");
    lockTexts(event.target, !isChecking(event.target)); // What is typed during a save would be lost.
    document.getElementById("busy").textContent = event.submitter?.dataset.busy ?? event.target.dataset.busy;
  });
  function forgetSent() {
    lastSent = {};
    const busy = document.querySelector("form[aria-busy]");
    busy?.removeAttribute("aria-busy");
    if (busy) lockTexts(busy, false);
    document.getElementById("busy")?.replaceChildren();
  }
  window.addEventListener("pageshow", forgetSent); // Back may show the page as it was left.

  document.addEventListener("submit", ({ target }) => {
    if (!target.matches("[data-folds]")) return;
    target.parentElement.open = false;
    target.parentElement.querySelector("summary").focus();
  });

  // The server knows only the date in UTC, so a form that starts a journal entry sends the local one.
  document.addEventListener("submit", ({ target: { elements: { today } } }) => {
    const now = new Date();
    if (today) today.value = `${now.getFullYear()}-${now.getMonth() + 1}-${now.getDate()}`;
  }, { capture: true });

  document.addEventListener("input", ({ target }) => {
    if (target.dataset.clears) target.form.elements[target.dataset.clears].value = "";
  });

  // The answer to a check is a new page, which would lose what is typed meanwhile. So typing ends the check.
  document.addEventListener("input", ({ target }) => {
    if (!target.matches("[type=text], textarea") || !isChecking(target.form)) return;
    window.stop();
    forgetSent();
  });

  document.addEventListener("change", ({ target }) => {
    if (!target.matches("[data-resubmit]") && !(target.type === "checkbox" && isChecking(target.form))) {
      return;
    }
    // A later choice takes the place of a check that is still on its way, but never of a save.
    if (!lastSent.button?.matches(".primary")) forgetSent();
    target.form.requestSubmit();
  });
})();
