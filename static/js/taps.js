// Guards against double taps. For half a second, an invisible shield covers the place of each tap, and any
// place where a redraw has just put another control.
const Taps = (() => {
  const MOMENT_MS = 500;
  const CONTROLS = "button, a[href]";
  let lastPress = {};
  let lastTap; // Its place, and what the control there stands for.

  function shield({ left, top, width, height }, lasts = MOMENT_MS) {
    // A modal dialog lies above all that is outside it.
    for (const parent of document.querySelectorAll("body, dialog[open]")) {
      const cover = parent.appendChild(document.createElement("div"));
      cover.className = "shield";
      Object.assign(cover.style, {
        left: `${left}px`,
        top: `${top}px`,
        width: `${width}px`,
        height: `${height}px`,
      });
      cover.addEventListener("mousedown", (event) => event.preventDefault());
      setTimeout(() => cover.remove(), lasts);
    }
  }

  const meaningOf = (control) =>
    control.form
      ? Requests.subjectOf(control.form, control)
      : (control.getAttribute("href") ?? control.outerHTML);

  function meaningAt({ left, top, width, height }) {
    const found = document.elementsFromPoint(left + width / 2, top + height / 2).find((each) =>
      !each.matches(".shield")
    );
    const control = found?.closest(CONTROLS);
    return control && meaningOf(control);
  }

  function shieldIfChanged(watched) {
    const meaning = watched && meaningAt(watched.place);
    if (!meaning || meaning === watched.meaning) return;
    watched.meaning = meaning;
    shield(watched.place);
  }

  document.addEventListener(
    "click",
    (event) => {
      const control = event.target.closest(CONTROLS);
      lastTap = undefined;
      if (!control || control.form?.matches("[data-repeat]")) return;
      if (control === lastPress.control && event.timeStamp - lastPress.at < MOMENT_MS) {
        event.preventDefault();
        event.stopPropagation();
        return;
      }
      lastPress = { control, at: event.timeStamp };
      if (!event.detail) return; // By keyboard.
      const place = control.getBoundingClientRect().toJSON();
      lastTap = { place, meaning: meaningOf(control) };
      shield(place);
      sessionStorage.setItem("tap", JSON.stringify({ ...place, at: Date.now() }));
    },
    { capture: true },
  );

  document.addEventListener("keydown", (event) => {
    const isHeld = event.repeat && event.key === "Enter" && event.target.matches(CONTROLS);
    if (isHeld && !event.target.form?.matches("[data-repeat]")) event.preventDefault();
  });

  // The tap that led to this page is shielded here too.
  const earlier = JSON.parse(sessionStorage.getItem("tap"));
  if (earlier?.at > Date.now() - MOMENT_MS) shield(earlier, earlier.at + MOMENT_MS - Date.now());

  return {
    // Returns what to call after the morph. Before an unprompted one, a thumb may be over any control.
    beforeMorph(isUnprompted) {
      const everywhere = isUnprompted ? [...document.querySelectorAll(`#page :is(${CONTROLS})`)] : [];
      const places = everywhere.map((control) => control.getBoundingClientRect())
        .filter((place) => place.width && place.top < innerHeight && place.bottom > 0)
        .map((place) => ({ place, meaning: meaningAt(place) }));
      return () => {
        places.forEach(shieldIfChanged); // By the next frame, scrolling could have moved them all.
        // This check waits for the next frame, when the browser has to lay the page out anyway.
        requestAnimationFrame(() => shieldIfChanged(lastTap));
      };
    },
  };
})();
