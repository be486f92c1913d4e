// What the host has changed. It stays below the top bar until it is put away.
import { fill, h } from "./dom.js";
import { recall, remember } from "./memory.js";

export class Bulletin {
  element = h(".bulletin", { role: "status" });

  constructor() {
    this.show(recall("bulletin", ""));
    this.keepForTheNextPage("");
  }

  show(text) {
    fill(this.element, text ? [h("span", text), h("button", { onclick: () => this.show("") }, "OK")] : null);
  }

  keepForTheNextPage(text) {
    remember("bulletin", text);
  }
}
