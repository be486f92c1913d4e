// The parts that forms are made of.
import { capital, h } from "./dom.js";

export const PLAYERS = { human: "A person", easy: "Easy bot", normal: "Normal bot", hard: "Hard bot", expert: "Expert bot", random: "Random bot" };

export function field(label, control, about) {
  return h("label.field", h("span", h("strong", label), about && h("small", capital(about))), control);
}

export function select(options, chosen, choose) {
  return h(
    "select",
    { onchange: (event) => choose(event.target.value) },
    options.map(([value, label]) => h("option", { value, selected: String(value) === String(chosen) }, label)),
  );
}
