// The screen shown when the wasm cannot run, and the plain DOM that the shell is made of.

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** @param {string} label @param {() => unknown} action */
export function button(label, action, style = "") {
  const made = element("button", { type: "button", class: style }, label);
  made.addEventListener("click", action);
  return made;
}

/** @param {string} detail */
export function diagnostics(detail) {
  return [
    `Freefall: ${new URL(".", import.meta.url).pathname}`,
    `Address: ${location.href.slice(0, 500)}`,
    `Browser: ${navigator.userAgent}`,
    `Secure: ${isSecureContext}, WebGPU: ${"gpu" in navigator}, online: ${navigator.onLine}`,
    `Cause: ${detail}`,
  ].join("\n");
}

/** @param {string} title @param {string} advice @param {string} detail */
export function showFailure(title, advice, detail) {
  const report = diagnostics(detail);
  const buttons = element(
    "div",
    { class: "buttons" },
    button("Try again", () => location.reload(), "primary"),
    button("Start afresh", () => location.assign(location.pathname)),
    button("Copy diagnostics", () => navigator.clipboard.writeText(report)),
  );
  const details = element("details", {}, element("summary", {}, "Diagnostics"), element("pre", {}, report));
  const parts = [element("h2", {}, title), element("p", {}, advice), buttons, details];
  // An update may be the cure, so its offer must not lie behind this screen.
  const notices = document.querySelectorAll("#shell-notices");
  document.querySelector("#loading")?.remove();
  document.body.append(element("div", { id: "loading", role: "alert" }, ...parts, ...notices));
}
