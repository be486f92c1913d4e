// A player's rating and note, for the author of the game.
import { fill, h, range, showDialog } from "./dom.js";
import { call } from "./server.js";

export async function askForANote(key) {
  const refusal = h("pre.problem", { role: "alert" });
  const ratings = range(5).map((index) => h("input", { type: "radio", name: "rating", value: index + 1 }));
  const text = h("textarea", { rows: 4 });
  const send = async (event) => {
    event.preventDefault();
    const rating = Number(ratings.find(({ checked }) => checked)?.value) || null;
    await call(`tables/${key}/note`, { rating, text: text.value }).then(
      () => fill(form, h("p.note", { role: "status" }, "Thank you. The host has your note.")),
      (error) => fill(refusal, error.message),
    );
  };
  const form = h(
    "form.rating",
    { onsubmit: send },
    h("fieldset", h("legend", "From 1, poor, to 5, great"), ratings.map((input) => h("label", input, input.value))),
    h("label", "What worked, and what did not?", text),
    refusal,
    h("button.primary.start", "Send to the host"),
  );
  showDialog("How was the game?", form);
  const { notes: [earlier], note_length } = await call(`tables/${key}/links`).catch(() => ({ notes: [], note_length: 1000 }));
  text.maxLength = note_length;
  text.value ||= earlier?.text ?? "";
  if (earlier?.rating && !ratings.some(({ checked }) => checked)) ratings[earlier.rating - 1].checked = true;
}
