// Reads a link or a form into a request: a plain value that can be queued, stored and sent again.
const Requests = (() => {
  document.documentElement.classList.add("has-script"); // This script runs before anything is drawn.

  // These fields can differ between two presses of one button without changing what it asks for.
  const INCIDENTAL = ["csrfmiddlewaretoken", "request_id", "version", "next", "part", "first", "revision"];

  const pressed = (button) => (button?.name ? [[button.name, button.value]] : []);
  const urlOf = (form, button) => button?.getAttribute("formaction") ?? form.getAttribute("action");
  const inherited = (element, name) => element.closest(`[${name}]`).getAttribute(name);
  const keyOf = (url, values) => JSON.stringify([url, values.filter(([name]) => !INCIDENTAL.includes(name))]);

  // What a form or its button stands for, whatever has been typed or picked.
  function subjectOf(form, button) {
    const hidden = [...form.querySelectorAll("input[type=hidden]")].map(({ name, value }) => [name, value]);
    return keyOf(urlOf(form, button), [...hidden, ...pressed(button)]);
  }

  // How the "Not saved" bar names a request: "Add a point to Swords at level 2 for Brannoc".
  function labelOf(form, button) {
    const control = button ?? form.querySelector("[aria-label], label, button");
    const picked = !button && form.querySelector("select")?.selectedOptions[0]?.text;
    const whose = document.querySelector("[data-whose]")?.dataset.whose;
    return [
      control.getAttribute("aria-label") ?? control.textContent.trim(),
      picked && `(${picked})`,
      button?.dataset.where ?? form.dataset.where,
      whose && `for ${whose}`,
    ].filter(Boolean).join(" ");
  }

  // For a browser without JavaScript, a form has hidden copies of the fields of the one in its hx-include.
  function valuesOf(form) {
    const own = [...new FormData(form)];
    if (!form.matches("[hx-include]")) return own;
    const other = document.querySelector(form.getAttribute("hx-include"));
    const fields = [...other.querySelectorAll("input:not([type=hidden]), select")];
    const isIncluded = ([name]) => fields.some((field) => field.name === name);
    return [...own.filter((each) => !isIncluded(each)), ...[...new FormData(other)].filter(isIncluded)];
  }

  function fromForm(form, button) {
    const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const method = form.matches("[hx-post]") ? "post" : "get";
    const isPreview = form.matches("[data-preview]") && !button?.matches("[name], [formaction]");
    const saves = method === "post" && !isPreview;
    const isCounted = saves && button && form.matches("[data-repeat], :has([name=request_id])");
    const values = [...valuesOf(form), ...pressed(button)];
    const url = button?.getAttribute("formaction") ?? form.getAttribute(`hx-${method}`);
    const key = form.matches("[hx-trigger]") ? subjectOf(form, button) : keyOf(url, values);
    return {
      form,
      method,
      saves,
      url,
      values: values.map(([name, value]) => [name, name === "request_id" ? id : value]),
      label: labelOf(form, button),
      // A request replaces an earlier one with its key. A roll or a hit has a key of its own, so each counts.
      key: isCounted ? id : key,
      // Adding a point and removing it are one toggle: either one settles the other's failure.
      toggle: !isCounted && button?.name && [button.name, subjectOf(form) + button.value],
    };
  }

  function from(element, button) {
    const url = element.getAttribute("href") ?? (element.getAttribute("hx-get") || location.href);
    return {
      ...(element.matches("form") ? fromForm(element, button) : { method: "get", url, values: [], key: url }),
      control: button ?? element,
      page: location.pathname,
      target: inherited(element, "hx-target"),
      swap: inherited(element, "hx-swap"),
    };
  }

  function body({ values, method }) {
    const data = new FormData();
    values.forEach(([name, value]) => data.append(name, value));
    // Signing in from another tab replaces the CSRF token that this page was drawn with.
    const token = document.cookie.match(`(?:^|; )${document.body.dataset.csrfCookie}=([^;]+)`)?.[1];
    if (token && method === "post") data.set("csrfmiddlewaretoken", token);
    return data;
  }

  function set(request, name, value) {
    request.values = [...request.values.filter(([each]) => each !== name), [name, value]];
  }

  return { from, subjectOf, body, set };
})();
