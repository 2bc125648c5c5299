// The view of INCEpTION's latest calls, and what became of their suggestions.

import { call } from "./api.js";
import { byId, element, layerName, line, painter, table } from "./dom.js";

const HEADINGS = ["Time", "Call", "Document and user", "Layer and project", "#Sent", "#Seconds", "Remarks"];
const NONE = "No calls to show. Open a document in INCEpTION; if none comes, check the URLs under Recommenders.";

const paint = painter("calls", (calls) => (calls.length ? table(HEADINGS, calls.map(cells)) : line("empty", NONE)));
let latest = [];

export async function refresh() {
  latest = await call("calls");
  draw();
}

function draw() {
  paint(byId("only-remarks").checked ? latest.filter((each) => remarks(each).length) : latest);
}

function remarks({ error, left_out, notes }) {
  return [
    ...(error ? [["bad", `Error: ${error}`]] : []),
    ...Object.entries(left_out).map(([reason, count]) => ["", `${count} left out: ${reason}`]),
    ...notes.map((note) => ["warn", note]),
  ];
}

function cells(each) {
  const at = new Date(each.at);
  return [
    [at.toLocaleTimeString(), line("muted", at.toLocaleDateString())],
    [element("strong", {}, each.recommender), line("muted", each.kind)],
    [each.document, line("muted", each.user)],
    each.layer && [`${layerName(each.layer)}, ${each.feature}`, line("muted", `project ${each.project}`)],
    each.suggestions,
    each.seconds.toFixed(2),
    [remarks(each).map(([kind, text]) => line(kind, text)), each.job && line("muted", `Job ${each.job}`)],
  ];
}

byId("only-remarks").addEventListener("change", draw);
