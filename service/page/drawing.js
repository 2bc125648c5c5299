// Draws sentences, and lets pointer and keyboard choose an annotation. From the top, a row has its arcs, the spans
// that arcs may join, the words, and all other spans.

import { byId, element } from "./dom.js";
import { layOut } from "./layout.js";
import { explain, spoken } from "./reason.js";

const TEXT_HEIGHT = 26;
const BOX_HEIGHT = 17;
const BOX_LANE = 19;
const ARC_LANE = 19;
const ARC_CLEARANCE = 8; // Between the spans and the lowest arc's label.

const drawing = byId("drawing");
let parts = new Map(); // The elements that show an annotation: its words and lines as well as its buttons.
let marks = new Map(); // The annotation of each button.
let stops = []; // One button for each annotation, in reading order.
let chosen;

export function draw(sentences, isShown) {
  const hadFocus = drawing.contains(document.activeElement);
  const [width, measure] = [drawing.clientWidth, { text: ruler("--text-font"), label: ruler("--label-font") }];
  [parts, marks, stops] = [new Map(), new Map(), []];
  const blocks = sentences.map((sentence) => {
    const spans = sentence.spans.filter((span) => isShown(span.layer));
    const arcs = sentence.arcs.filter((arc) => isShown(arc.layer) && isShown(arc.source.layer));
    const rows = layOut(sentence, spans, arcs, width, measure).map(drawRow);
    for (const span of spans) {
      stops.push(...[span, ...arcs.filter((arc) => arc.source === span)].map(buttonOf));
    }
    return element("div", { class: "sentence" }, rows);
  });
  drawing.replaceChildren(...blocks);
  choose(parts.has(chosen) ? chosen : undefined);
  if (hadFocus && chosen) buttonOf(chosen).focus({ preventScroll: true });
}

function ruler(property) {
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  context.font = getComputedStyle(drawing).getPropertyValue(property);
  return (text) => context.measureText(text).width;
}

const buttonOf = (mark) => parts.get(mark).find((part) => marks.has(part));
const lanes = (items) => items.reduce((most, item) => Math.max(most, item.lane + 1), 0);

function drawRow({ words, boxes, lines }) {
  const arcsHeight = lines.length && lanes(lines) * ARC_LANE + ARC_CLEARANCE;
  const textTop = arcsHeight + lanes(boxes.filter((box) => box.span.above)) * BOX_LANE;
  const height = textTop + TEXT_HEIGHT + lanes(boxes.filter((box) => !box.span.above)) * BOX_LANE;
  const topOf = (box) =>
    box.span.above ? textTop - box.lane * BOX_LANE - BOX_HEIGHT : textTop + TEXT_HEIGHT + box.lane * BOX_LANE;

  const texts = new Map(
    words.map((word) => [word, element("span", { class: "word", style: { width: word.width } }, word.text)]),
  );
  const spanButtons = boxes.map((box) => {
    const kind = ["span", box.continued && "continued", box.continues && "continues"].filter(Boolean).join(" ");
    const place = { left: box.left, top: topOf(box), width: box.right - box.left };
    return button(box.span, kind, box.span.label, place, box.words.map((word) => texts.get(word)));
  });
  const paths = [];
  const arcButtons = lines.map((line) => {
    const top = (lanes(lines) - 1 - line.lane) * ARC_LANE;
    const d = route(line, top + BOX_HEIGHT / 2, topOf);
    paths.push(element("path", { class: "arc", d, style: { "--colour": line.arc.colour } }));
    return button(line.arc, "arc", line.text, { left: line.labelLeft, top, width: line.labelWidth }, [paths.at(-1)]);
  });
  return element(
    "div",
    { class: "row", style: { height } },
    element("div", { class: "words", style: { top: textTop, left: words[0].left } }, [...texts.values()]),
    paths.length > 0 && element("svg", { "aria-hidden": "true" }, paths),
    spanButtons,
    arcButtons,
  );
}

function button(mark, kind, text, place, companions) {
  const style = { ...place, "--colour": mark.colour };
  const made = element("button", { class: `mark ${kind}`, tabindex: -1, "aria-label": spoken(mark), style }, text);
  marks.set(made, mark);
  parts.set(mark, [...(parts.get(mark) ?? []), made, ...companions]);
  return made;
}

/** Up from the source, across at height `y`, and down to an arrowhead. An end without a box is at a margin. */
function route({ from, to }, y, topOf) {
  const bend = Math.sign(to.x - from.x) * Math.min(6, Math.abs(to.x - from.x) / 2);
  const start = from.box ? `M${from.x} ${topOf(from.box)}V${y + 6}q0 -6 ${bend} -6` : `M${from.x} ${y}`;
  const end = to.box ? `H${to.x - bend}q${bend} 0 ${bend} 6V${topOf(to.box) - 1}m-3 -5l3 5l3 -5` : `H${to.x}`;
  return start + end;
}

function choose(mark) {
  chosen = mark;
  for (const part of drawing.querySelectorAll(".lit")) part.classList.remove("lit");
  const related = mark ? [mark, ...(mark.arcs ?? [mark.source, mark.target])] : [];
  for (const part of related.flatMap((each) => parts.get(each) ?? [])) part.classList.add("lit");
  // The whole drawing is one stop for the Tab key.
  drawing.querySelector("[tabindex='0']")?.setAttribute("tabindex", -1);
  (mark ? buttonOf(mark) : stops[0])?.setAttribute("tabindex", 0);
  explain(mark);
}

// Not on pointerover, which also fires when the keyboard scrolls the page under a resting pointer.
for (const type of ["focusin", "pointermove", "click"]) {
  drawing.addEventListener(type, ({ target }) => {
    if (marks.has(target) && marks.get(target) !== chosen) choose(marks.get(target));
  });
}

drawing.addEventListener("keydown", (event) => {
  if (!marks.has(event.target) || event.altKey || event.metaKey) return;
  const index = stops.indexOf(buttonOf(marks.get(event.target)));
  const sentenceOf = (stop) => stop.closest(".sentence");
  const elsewhere = (stop) => sentenceOf(stop) !== sentenceOf(event.target);
  const before = stops.slice(0, index).findLast(elsewhere);
  const moves = {
    ArrowRight: stops[index + 1],
    ArrowLeft: stops[index - 1],
    ArrowDown: stops.slice(index).find(elsewhere),
    ArrowUp: before && stops.find((stop) => sentenceOf(stop) === sentenceOf(before)),
    Home: stops[0],
    End: stops.at(-1),
  };
  if (!(event.key in moves)) return;
  event.preventDefault();
  moves[event.key]?.focus();
});
