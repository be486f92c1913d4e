// Builds elements. Text only ever becomes a text node, so no name or card can be read as markup.

/** h("button.primary", {onclick, "--w": 3}, "Text", child, [more]). What is null or false is left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, rest);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

export const range = (length) => Array.from({ length }, (_, index) => index);
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const either = (words) => new Intl.ListFormat("en-GB", { type: "disjunction" }).format(words);
export const wait = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.get(keyOf(item))?.push(item) ?? groups.set(keyOf(item), [item]);
  return groups;
}

export function showDialog(title, ...content) {
  const dialog = h(
    "dialog",
    {
      "aria-label": title,
      onclose: () => dialog.remove(),
      // The second tap of a double tap would land on the backdrop.
      onclick: (event) => event.target === dialog && event.detail < 2 && dialog.close(),
    },
    h("header", h("h2", title), h("button", { onclick: () => dialog.close() }, "Close")),
    h(".content", { tabindex: 0 }, content),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** One copy is taken away for each that is named. */
export function without(items, unwanted) {
  const left = [...items];
  for (const item of unwanted) if (left.includes(item)) left.splice(left.indexOf(item), 1);
  return left;
}
