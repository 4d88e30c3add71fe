// The drawer over the foot of a page: closing it, and where the focus goes.
(() => {
  const drawer = () => document.getElementById("drawer");
  let opener;
  let pressedInside;
  let wantsFocus = false;

  function close() {
    const hadFocus = drawer().contains(document.activeElement);
    drawer().replaceChildren();
    if (hadFocus && opener?.isConnected) opener.focus({ preventScroll: true });
  }

  document.addEventListener("click", (event) => {
    const control = event.target.closest("a, button");
    if (!control || !drawer()) return;
    pressedInside = drawer().contains(control) ? control : undefined;
    // A menu closes behind its item, so its own button gets the focus back.
    if (!pressedInside) opener = control.closest(".menu")?.querySelector("summary") ?? control;
    wantsFocus = control.matches("[hx-target='#drawer']");
    if (control.matches("[data-close-drawer]")) event.preventDefault();
    if (control.matches("[data-close-drawer], .to-section")) close();
  }, { capture: true });

  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && drawer() && !document.querySelector("dialog[open]")) close();
  });

  document.addEventListener("live:changed", () => {
    if (document.documentElement.matches(".is-waiting")) return;
    // An answer may remove the control that was pressed, and the focus with it.
    const lostFocus = pressedInside?.isConnected === false && document.activeElement === document.body;
    if (wantsFocus || lostFocus) {
      (document.getElementById("drawer-title") ?? opener)?.focus({ preventScroll: true });
      pressedInside = undefined;
    }
    wantsFocus = false;
  });
})();
