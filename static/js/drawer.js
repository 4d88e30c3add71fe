// The drawer over the foot of a sheet: closing it, where the focus goes, and keeping it current.
(() => {
  const drawer = () => document.getElementById("drawer");
  const opened = () => drawer()?.firstElementChild;
  const pageVersion = () => document.getElementById("poll")?.dataset.version;
  let opener;
  let wantsFocus = false;
  let seen = pageVersion();

  function close() {
    const hadFocus = drawer().contains(document.activeElement);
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
    if (seen === pageVersion()) return;
    seen = pageVersion();
    const { reload, drawn } = opened()?.dataset ?? {};
    if (reload && drawn !== seen) Live.redraw(reload, "#drawer");
  });
})();
