// A field can be edited before the deferred scripts have run. They are told of such edits once they have.
{
  const edited = new Set();
  const note = ({ target }) => edited.add(target);
  document.addEventListener("input", note);

  // The window hears of this after the document, on which HTMX listens.
  addEventListener("DOMContentLoaded", () => {
    document.removeEventListener("input", note);
    for (const field of edited) {
      field.dispatchEvent(new Event("input", { bubbles: true }));
      // Text that is still being typed has not changed until its field is left.
      const isBeingTyped = field === document.activeElement && field.matches(":read-write");
      if (!isBeingTyped) field.dispatchEvent(new Event("change", { bubbles: true }));
    }
  });
}
