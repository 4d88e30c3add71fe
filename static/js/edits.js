// What the user has typed, picked or unfolded, and the server has not yet taken. No redraw may wipe it out.
const Edits = (() => {
  const FIELDS = "input, select, option, textarea";
  const edited = new Set();
  const isTick = (control) => ["checkbox", "radio"].includes(control.type);
  const stateOf = (control) => (isTick(control) ? control.checked : control.value);
  const within = (form) => [...edited].filter((control) => control.isConnected && control.form === form);
  let redraw = {};

  document.addEventListener("input", ({ target }) => target.form && edited.add(target), { capture: true });

  function patchParts(fragment) {
    for (const fresh of [...fragment.children]) {
      const old = document.getElementById(fresh.id);
      if (old) Idiomorph.morph(old, fresh);
    }
  }

  // Unlike idiomorph's own extension, it gives HTMX no nodes to look through: none has an hx- attribute.
  htmx.defineExtension("patch", {
    handleSwap(style, target, fragment) {
      if (style === "patch") Idiomorph.morph(target, fragment.children, { morphStyle: "innerHTML" });
      else if (style === "parts") patchParts(fragment);
      else return false;
      return [];
    },
  });

  Object.assign(Idiomorph.defaults.callbacks, {
    beforeNodeMorphed(old, fresh) {
      if (fresh.hasAttribute?.("data-unchanged")) return false;
      if (old.id === "notices" && redraw.keepsNotices) return false;
      // An edit belongs to what its control stood for, and not to the place where it stood.
      if (edited.has(old) && (old.name !== fresh.name || (isTick(old) && old.value !== fresh.value))) {
        edited.delete(old);
      }
      const holdsItsOwn = old.matches?.("[data-autosave]") ||
        (old.matches?.("[data-auto]") && old.querySelector("[aria-invalid=true]"));
      if (holdsItsOwn && old !== redraw.form) return !within(old).length;
      // The browser compares far faster than a morph walks. A field's value is not part of the comparison.
      if (old.isEqualNode(fresh) && !old.matches?.(FIELDS) && !old.querySelector?.(FIELDS)) return false;
      if (old === document.activeElement && old.type === "text" && old.value.trim() === fresh.value) {
        fresh.setAttribute("value", old.value); // The server trims a space that is about to have a word after it.
      }
      return true;
    },
    beforeAttributeUpdated(name, element) {
      if (["open", "data-sent"].includes(name)) return false;
      return !(edited.has(element) && name === (isTick(element) ? "checked" : "value"));
    },
  });

  return {
    within,
    patchParts,
    add: (control) => edited.add(control),
    drop: (form) => within(form).forEach((control) => edited.delete(control)),
    forms: () => [...new Set([...edited].filter((control) => control.isConnected).map(({ form }) => form))],
    snapshot: (form) => new Map(within(form).map((control) => [control, stateOf(control)])),

    // The server has taken these. Any that were edited again since stay as they are.
    taken: (snapshot) =>
      snapshot?.forEach((state, control) => state === stateOf(control) && edited.delete(control)),

    // Returns what to call after the redraw. A menu keeps its value, wherever that option has moved to.
    beforeRedraw(options) {
      redraw = options;
      const menus = [...edited].filter((control) => control.matches("select")).map((
        menu,
      ) => [menu, menu.value]);
      return () => menus.forEach(([menu, value]) => edited.has(menu) && (menu.value = value));
    },
  };
})();
