// What a form or a link asks of the server, as a value that can be queued, compared, stored and sent again.
const Requests = (() => {
  document.documentElement.classList.add("has-script"); // Here, because this runs before anything is drawn.

  // These differ between two presses of one button without making it another request.
  const INCIDENTAL = [
    "csrfmiddlewaretoken",
    "request_id",
    "version",
    "next",
    "part",
    "first",
    "revision",
    "agreed",
  ];

  const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
  const urlOf = (form, button) =>
    button?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.href;
  const pressed = (button) => (button?.name ? [[button.name, button.value]] : []);
  const keyOf = (url, values) => JSON.stringify([url, values.filter(([name]) => !INCIDENTAL.includes(name))]);

  // What a control stands for, whatever has been typed or picked beside it.
  function meaningOf(form, button) {
    const fixed = [...form.querySelectorAll("input[type=hidden]")].map(({ name, value }) => [name, value]);
    return keyOf(urlOf(form, button), [...fixed, ...pressed(button)]);
  }

  function labelOf(form, button) {
    const isNamed = button && !button.matches(".without-script");
    const control = isNamed ? button : form.querySelector("[aria-label], label, button");
    const picked = !isNamed && form.querySelector("select")?.selectedOptions[0]?.text;
    const name = control.getAttribute("aria-label") ?? control.textContent.trim();
    const whose = document.querySelector("[data-whose]")?.dataset.whose;
    return [
      name,
      picked && `(${picked})`,
      button?.dataset.where ?? form.dataset.where,
      whose && `for ${whose}`,
    ].filter(Boolean).join(" ");
  }

  function fromForm(form, button) {
    const method = button?.getAttribute("formmethod") ?? form.getAttribute("method");
    const url = urlOf(form, button);
    const values = [...new FormData(form), ...pressed(button)];
    // A later value of a field that saves itself takes the place of an earlier one.
    const key = form.matches("[data-auto], [data-autosave]") ? meaningOf(form, button) : keyOf(url, values);
    return {
      method,
      url,
      values,
      key: form.matches("[data-repeat]") ? newId() : key,
      // The two faces of a toggle, such as add and remove, share a subject.
      toggle: button?.name && !form.matches("[data-repeat]")
        ? [button.name, meaningOf(form) + button.value]
        : undefined,
      id: newId(),
      label: labelOf(form, button),
      page: location.pathname,
      target: form.dataset.live,
      saves: method === "post" && (button?.matches("[data-saves]") || !form.matches("[data-preview]")),
    };
  }

  const fromLink = (url, target) => ({
    method: "get",
    url,
    values: [],
    key: url,
    page: location.pathname,
    target,
  });

  const withValue = (values, name, value) => [...values.filter(([each]) => each !== name), [name, value]];

  function body({ values, id, method }) {
    const data = new FormData();
    values.forEach(([name, value]) => data.append(name, value));
    if (data.has("request_id")) data.set("request_id", id);
    // Signing in from another tab replaces the token that this page was drawn with.
    const cookie = document.body.dataset.csrfCookie;
    const token = cookie && document.cookie.match(`(?:^|; )${cookie}=([^;]+)`)?.[1];
    if (token && method === "post") data.set("csrfmiddlewaretoken", token);
    return data;
  }

  return { fromForm, fromLink, meaningOf, withValue, body };
})();
