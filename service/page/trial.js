// The view in which a text is annotated and drawn, some sentences at a time.

import { call } from "./api.js";
import { byId, counted, element, tell } from "./dom.js";
import { draw } from "./drawing.js";
import { sentencesOf } from "./record.js";

const PAGE_SENTENCES = 40;

let schemes;
let result; // { scheme, sentences, page }
let latestRequest = 0;
const shown = new Map(); // By layer, once the user has chosen.

const chosenScheme = () => schemes.find((scheme) => scheme.name === byId("scheme").value);
const isShown = (layer) => shown.get(layer.name) ?? layer.enabled;

export async function refresh() {
  if (schemes) return;
  schemes = await call("schemes");
  byId("scheme").replaceChildren(...schemes.map(({ name, title }) => element("option", { value: name }, title)));
}

async function annotate() {
  const request = ++latestRequest;
  const body = byId("text").value;
  tell("try-notes");
  byId("try-status").textContent = "Annotating…";
  try {
    if (!body.trim()) throw new Error("There is no text; paste some, or use the sample.");
    await refresh();
    const scheme = chosenScheme();
    const record = await call(`annotate?scheme=${scheme.name}`, { method: "POST", body });
    if (request === latestRequest) show(record, scheme);
  } catch (error) {
    if (request !== latestRequest) return;
    byId("result").hidden = true;
    byId("try-status").textContent = "";
    tell("try-notes", "bad", error.message);
  }
}

function show(record, scheme) {
  result = { scheme, sentences: sentencesOf(record, scheme), page: 0 };
  const { sentences, spans, arcs, warning } = record;
  byId("try-status").textContent =
    `${counted(spans.length, "span")} and ${counted(arcs.length, "arc")} in ${counted(sentences.length, "sentence")}`;
  if (warning) tell("try-notes", "warn", warning);
  const count = (layer) => (layer.joins ? arcs : spans).filter((each) => each.layer === layer.name).length;
  byId("layers").replaceChildren(...scheme.layers.map((layer) => toggle(layer, count(layer))));
  byId("result").hidden = false;
  redraw();
}

function toggle(layer, count) {
  const onchange = (event) => {
    shown.set(layer.name, event.target.checked);
    redraw();
  };
  return element(
    "label",
    {},
    element("input", { type: "checkbox", checked: isShown(layer), onchange }),
    element("span", { class: "swatch", style: { "--colour": Object.values(layer.labels)[0].colour } }),
    `${layer.title} `,
    element("span", { class: "muted" }, count),
  );
}

let drawnWidth;

function redraw() {
  const { sentences, page } = result;
  const first = page * PAGE_SENTENCES;
  const last = Math.min(first + PAGE_SENTENCES, sentences.length);
  drawnWidth = byId("drawing").clientWidth;
  draw(sentences.slice(first, last), isShown);
  byId("pager").hidden = sentences.length <= PAGE_SENTENCES;
  byId("place").textContent = `Sentences ${first + 1} to ${last} of ${sentences.length}`;
  byId("earlier").ariaDisabled = first === 0;
  byId("later").ariaDisabled = last === sentences.length;
}

for (const [id, step] of [["earlier", -1], ["later", 1]]) {
  byId(id).addEventListener("click", () => {
    if (byId(id).ariaDisabled === "true") return;
    result.page += step;
    redraw();
    byId("layers").scrollIntoView();
    byId("drawing").querySelector("button")?.focus({ preventScroll: true });
  });
}

byId("try-form").addEventListener("submit", (event) => {
  event.preventDefault();
  annotate();
});
byId("text").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) annotate();
});
byId("scheme").addEventListener("change", () => result && annotate());
byId("sample").addEventListener("click", () => {
  if (!schemes) return;
  // As typing would, so that Ctrl+Z brings the user's own text back.
  byId("text").select();
  document.execCommand("insertText", false, chosenScheme().sample);
  byId("text").scrollTop = 0;
  annotate();
});
new ResizeObserver(() => {
  const width = byId("drawing").clientWidth;
  if (width && width !== drawnWidth) requestAnimationFrame(redraw);
}).observe(byId("drawing"));
