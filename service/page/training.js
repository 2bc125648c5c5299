// The view in which exports are uploaded, and their jobs watched.

import { call } from "./api.js";
import { badge, byId, counted, element, layerName, line, painter, table, tell } from "./dom.js";

const STATES = { queued: "muted", running: "warn", done: "good", failed: "bad" };
const NONE = "No export has been sent yet.";

const paint = painter("jobs", (jobs) => (jobs.length ? jobs.map(drawJob) : line("empty", NONE)));

export async function refresh() {
  paint(await call("jobs"));
}

function drawJob({ job, state, progress, result, cause }) {
  const share = state === "running" ? ` ${Math.round(100 * progress)}%` : "";
  return element(
    "article",
    { class: "card scrolls" },
    element("div", { class: "heading" }, element("h3", {}, `Job ${job}`), badge(STATES[state], state + share)),
    state === "running" && element("progress", { value: progress, "aria-label": "Progress" }),
    cause && line("bad", cause),
    result && drawResult(job, result),
  );
}

function drawResult(job, { documents = [], skipped = [], models = [], reason }) {
  const list = (key, title, items) =>
    items.length > 0 &&
    element(
      "details",
      { "data-key": `${job}/${key}` },
      element("summary", { "data-key": `${job}/${key}` }, title),
      element("ul", {}, items.map((item) => element("li", {}, item))),
    );
  const rows = models.map((model) => [
    `${layerName(model.layer)}, ${model.feature}`,
    model.serves ? badge("good", `Version ${model.version} in use`) : badge("muted", "Not in use"),
    model.reason,
  ]);
  return [
    reason && line("muted", reason),
    rows.length > 0 && table(["Layer and feature", "New model", "Why"], rows),
    list("used", `${counted(documents.length, "document")} used`, documents),
    list("skipped", `${skipped.length} skipped`, skipped.map(({ what, why }) => `${what}: ${why}`)),
  ];
}

byId("train-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const button = event.target.querySelector("button");
  if (button.ariaDisabled === "true") return;
  button.ariaDisabled = true;
  tell("train-notes");
  byId("train-status").textContent = "Uploading…";
  try {
    const { job } = await call("train", { method: "POST", body: new FormData(event.target) });
    byId("train-status").textContent = `Accepted as job ${job}. It goes on if you close this page.`;
    await refresh();
  } catch (error) {
    byId("train-status").textContent = "";
    tell("train-notes", "bad", error.message);
  } finally {
    button.ariaDisabled = false;
  }
});
