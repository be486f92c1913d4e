// Asks for a number in a long range: a slider to get near it, and a field to say it exactly.
import { h } from "./dom.js";

const written = (number) => number.toLocaleString("en-GB");

/** `draft` keeps what is typed while the table is redrawn. */
export function amountForm({ least, most }, { name, label, draft, focus, play }) {
  const set = (value, source) => {
    draft.text = String(value);
    for (const input of [slider, field]) if (input !== source) input.value = value;
    amount.textContent = field.validity.valid ? ` ${written(field.valueAsNumber)}` : "";
  };
  const input = (type, more) => h("input", { type, min: least, max: most, "data-focus": `${focus} ${type}`, oninput: ({ target }) => set(target.value, target), ...more });
  const slider = input("range", { "aria-label": `${name}, roughly` });
  const field = input("number", { "aria-label": name, required: true, inputmode: least >= 0 && "numeric", "--digits": Math.max(`${least}`.length, `${most}`.length) });
  const end = (value) => h("button.quiet.end", { type: "button", onclick: () => set(value) }, written(value));
  const amount = h("span");
  set(draft.text ?? least);
  const onsubmit = (event) => {
    event.preventDefault();
    play(field.valueAsNumber);
  };
  return h("form.amount", { onsubmit }, h(".sliding", end(least), slider, end(most)), field, h("button.move.primary", { "data-focus": focus }, h("span", label, amount)));
}
