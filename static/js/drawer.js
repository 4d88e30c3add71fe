// The drawer over the foot of a page: closing it, where the focus goes, and keeping it current.
(() => {
  const drawer = () => document.getElementById("drawer");
  const opened = () => drawer()?.firstElementChild;
  let opener;
  let wantsFocus = false;

  function close() {
    const hadFocus = drawer().contains(document.activeElement);
    Live.stopRedrawing("#drawer");
    drawer().replaceChildren();
    if (hadFocus && opener?.isConnected) opener.focus({ preventScroll: true });
  }

  document.addEventListener("click", (event) => {
    const control = event.target.closest("a, button");
    if (!control || !drawer()) return;
    if (!drawer().contains(control)) opener = control;
    wantsFocus = control.matches("[data-live='#drawer']");
    if (control.matches(".to-section")) close();
    if (!control.matches("[data-close-drawer]")) return;
    event.preventDefault();
    close();
  }, { capture: true });

  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && opened() && !document.querySelector("dialog[open]")) close();
  });

  document.addEventListener("live:changed", () => {
    if (document.documentElement.matches(".is-waiting")) return;
    if (wantsFocus) document.getElementById("drawer-title")?.focus({ preventScroll: true });
    wantsFocus = false;
  });

  document.addEventListener("page:updated", ({ detail: version }) => {
    const { reload, drawn } = opened()?.dataset ?? {};
    if (reload && drawn !== version) Live.redraw(reload, "#drawer");
  });
})();
