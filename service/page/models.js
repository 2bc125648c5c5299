// The view of trained models, with their versions and scores.

import { call } from "./api.js";
import { badge, counted, element, layerName, line, painter, table, tell } from "./dom.js";

const NONE = "No models yet. They come from annotators’ work, and from exports sent under Training.";

const paint = painter("models", (models) => (models.length ? models.map(drawModel) : line("empty", NONE)));
const figure = (score) => score.toFixed(3);

export async function refresh() {
  paint(await call("models"));
}

async function act(method, path, done) {
  try {
    await call(path, { method });
    tell("model-notes", "good", done);
    await refresh();
  } catch (error) {
    tell("model-notes", "bad", error.message);
  }
}

const action = (key, text, onclick, kind) => element("button", { "data-key": key, class: kind, onclick }, text);

function drawModel(model) {
  const { id, serving, pinned, versions } = model;
  const title = `${layerName(model.layer)}, ${model.feature}`;
  const project = model.project === "all" ? "all projects" : `project ${model.project}`;
  const owner = { personal: `User ${model.user}`, pool: "All annotators" }[model.kind] ?? "Curated";
  const whose = `${owner}, in ${project}${model.project_name ? ` (${model.project_name})` : ""}`;
  const documents = model.documents > 0 && ` · ${counted(model.documents, "document")}`;
  const remove = () =>
    confirm(`Delete model ${id} with all its versions? This cannot be undone.\n${title}\n${whose}`) &&
    act("DELETE", `models/${id}`, `Deleted model ${id}.`);
  const rollBack = () => act("POST", `models/${id}/rollback`, `Rolled model ${id} back.`);
  const release = () => act("POST", `models/${id}/release`, `Released model ${id}.`);
  return element(
    "article",
    { class: "card", tabindex: -1, "data-key": id, "aria-label": `Model ${id}` },
    element(
      "div",
      { class: "heading" },
      element("h3", {}, title),
      serving === null ? badge("muted", "No version in use") : badge("good", `Version ${serving} in use`),
      pinned && badge("warn", "Rolled back"),
      element(
        "div",
        { class: "controls" },
        serving !== null && action(`${id}/back`, "Roll back", rollBack),
        pinned && action(`${id}/release`, "Release", release),
        action(`${id}/delete`, "Delete", remove, "bad"),
      ),
    ),
    line("muted", `Model ${id} · `, element("bdi", {}, whose), documents),
    versions.map((version) => drawVersion(model, version)),
  );
}

function drawVersion({ id, serving }, { version, created, used, scores }) {
  const key = `${id}/${version}`;
  const origin = `${counted(used.sentences, "sentence")} · ${new Date(created).toLocaleString()}`;
  const use = () => act("POST", `models/${id}/rollback?version=${version}`, `Model ${id} now uses version ${version}.`);
  const rows = Object.entries(scores.labels).map(([label, { precision, recall, f1, annotations }]) => [
    label,
    annotations,
    // A label that was not held out has no score, which is not the same as a score of 0.
    ...(annotations ? [figure(precision), figure(recall), [bar(f1), figure(f1)]] : ["–", "–", "–"]),
  ]);
  return element(
    "div",
    { class: "version" },
    element(
      "div",
      { class: "heading" },
      element("strong", {}, `Version ${version}`),
      element("span", {}, bar(scores.f1), `F1 ${figure(scores.f1)}, against ${figure(scores.prior_f1)} without it`),
      element("span", { class: "muted" }, origin),
      version !== serving && element("div", { class: "controls" }, action(`${key}/use`, `Use version ${version}`, use)),
    ),
    used.left_out && line("warn", `Left out: ${used.left_out}`),
    element(
      "details",
      { "data-key": key },
      element("summary", { "data-key": key }, "Scores per label"),
      element("div", { class: "scrolls" }, table(["Label", "#Held out", "#Precision", "#Recall", "#F1"], rows)),
    ),
  );
}

const bar = (score) => element("span", { class: "bar", style: { "--share": `${100 * score}%` } });
