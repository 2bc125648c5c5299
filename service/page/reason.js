// Why a span or an arc is suggested.

import { byId, element, line } from "./dom.js";
import { shortened } from "./layout.js";

const HINT =
  "Point at a label to see why it is suggested. With the keyboard, tab to the drawing and use the arrow keys.";

const words = (mark) => (mark.source ? `${words(mark.source)} → ${words(mark.target)}` : shortened(mark.text, 120));
const entry = (term, ...details) => [element("dt", {}, term), details.map((detail) => element("dd", {}, detail))];

/** For a screen reader, which does not follow the panel. */
export const spoken = (mark) => `${mark.label}: ${words(mark)}. ${mark.reason}`;

export function explain(mark) {
  if (!mark) return byId("reason").replaceChildren(line("muted", HINT));
  const style = { "--colour": mark.colour };
  const tag = element("span", { class: mark.source ? "tag arc" : "tag", style }, mark.label);
  const features = Object.entries(mark.features ?? {}).map(([name, { label, score, reason }]) =>
    entry(`${name[0].toUpperCase()}${name.slice(1)}: ${label}, score ${score.toFixed(2)}`, reason),
  );
  byId("reason").replaceChildren(
    line("muted", tag, ` ${mark.layer.title}`),
    element("h3", {}, words(mark)),
    element(
      "dl",
      {},
      entry("Reason", mark.reason),
      entry("Score", mark.score.toFixed(2)),
      features,
      mark.arcs?.length > 0 && entry("Arcs", ...mark.arcs.map((arc) => `${arc.label}: ${words(arc)}`)),
      mark.description ? entry("The label means", mark.description) : null,
    ),
  );
}
