/** The readings panel's page. The writer's words are only ever set as text. */

import type { Button, Reading, Readings, Wish } from "./readings";

declare function acquireVsCodeApi(): { postMessage(wish: Wish): void };

const host = acquireVsCodeApi();
const main = document.querySelector("main")!;
let shown: string | undefined;

function element(tag: string, className: string, ...children: (Node | string | null)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children.filter((child) => child !== null));
  return made;
}

function button(label: string, className: string, wish: Wish, description = label): HTMLElement {
  const made = element("button", className, label);
  made.title = description;
  made.addEventListener("click", () => host.postMessage(wish));
  return made;
}

function press(label: string, className: string, call: Button | null): HTMLElement | null {
  return call && button(label, className, { kind: "press", button: call }, call.title);
}

function card(reading: Reading, at: number): HTMLElement {
  return element(
    "section",
    `card-${at + 1}`,
    element("h2", "", element("span", `reading-${at + 1}`, reading.share), " ", reading.meaning),
    element("ul", "", ...reading.evidence.map((reason) => element("li", "", `Supported by ${reason}`))),
    reading.sentence === null ? null : element("p", "rewrite", reading.sentence),
    element(
      "div",
      "buttons",
      press("Rewrite", "primary", reading.rewrite),
      press("I mean this", "", reading.choose) ?? element("span", "recorded", "✓ Recorded as what you mean"),
    ),
  );
}

function contents(found: Readings | undefined): HTMLElement[] {
  const next = button("Next ambiguity", "", { kind: "next" });
  if (!found) {
    return [element("p", "empty", "Nothing is flagged in the sentence at the cursor."), element("div", "buttons", next)];
  }
  const drawing = new DOMParser().parseFromString(found.drawing, "image/svg+xml").documentElement;
  const others = [press("Clear as written", "", found.clear), press("Forget this decision", "", found.forget), next];
  return [element("figure", "", drawing), ...found.readings.map(card), element("div", "buttons", ...others)];
}

window.addEventListener("message", ({ data }: MessageEvent<{ readings?: Readings }>) => {
  // Each answer has fresh record ids, and drawing it again would lose the focus.
  const state = JSON.stringify(data, (key, value: unknown) => (key === "id" || key === "time" ? undefined : value));
  if (state !== shown) {
    shown = state;
    main.replaceChildren(...contents(data.readings));
    if (document.hasFocus()) {
      // Not on a button, where a second Enter would make a decision that nobody has read.
      main.tabIndex = -1;
      main.focus();
    }
  }
});
window.addEventListener("keydown", ({ key }) => key === "Escape" && host.postMessage({ kind: "leave" }));

let width = 0;
new ResizeObserver(() => {
  if (main.clientWidth !== width) {
    width = main.clientWidth;
    host.postMessage({ kind: "width", width });
  }
}).observe(main);
