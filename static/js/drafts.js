// Keeps what is entered in a form with data-draft while the user visits other pages of this tab.
const Drafts = (() => {
  const name = `draft:${location.pathname}`;

  document.addEventListener("DOMContentLoaded", () => {
    const form = document.querySelector("form[data-draft]");
    if (!form) return;
    const fields = [...form.querySelectorAll("input:not([type=hidden]), select")];
    const property = (field) => (field.type === "checkbox" ? "checked" : "value");
    const store = () => Stored.set(name, fields.map((field) => [field.id, field[property(field)]]));

    const draft = new Map(Stored.get(name));
    for (const field of fields.filter((each) => draft.has(each.id))) {
      field[property(field)] = draft.get(field.id);
      field.dispatchEvent(new Event("input", { bubbles: true }));
    }
    if (form.querySelector(".errorlist, .notice.error")) store(); // The server has refused the submitted form.

    form.addEventListener("input", store);
    form.addEventListener("submit", () => Stored.set(name, []));
    form.addEventListener("click", ({ target }) => target.matches(".cancel") && Stored.set(name, []));
  });

  return { isWaiting: () => Stored.get(name).length > 0 };
})();
