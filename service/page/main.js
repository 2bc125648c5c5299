// Shows the view that the address names, and keeps it and the health fresh.

import { reach } from "./api.js";
import * as calls from "./calls.js";
import { badge, byId, line, painter } from "./dom.js";
import * as models from "./models.js";
import * as recommenders from "./recommenders.js";
import * as training from "./training.js";
import * as trial from "./trial.js";

const VIEWS = new Map(Object.entries({ try: trial, recommenders, training, models, calls }));
const PAUSE_MS = 2000;

const current = () => (VIEWS.has(location.hash.slice(1)) ? location.hash.slice(1) : "try");
const paintBadge = painter("health", ([kind, word]) => badge(kind, word));
const paintNotes = painter("health-notes", ([kind, notes]) => notes.map((note) => line(`notice ${kind}`, note)));

async function health() {
  const { status, reason, warnings = [], version } = await (await reach("health")).json();
  byId("health").title = `Version ${version}`;
  if (status !== "ok") return ["bad", "Not ready", [reason]];
  return warnings.length ? ["warn", "Ready, with warnings", warnings] : ["good", "Ready", []];
}

async function refresh() {
  const [own, view] = await Promise.allSettled([health(), VIEWS.get(current()).refresh()]);
  const [kind, word, notes] = own.value ?? ["bad", "No answer", [own.reason.message]];
  paintBadge([kind, word]);
  paintNotes(view.reason ? ["bad", [...new Set([...notes, view.reason.message])]] : [kind, notes]);
}

function navigate() {
  for (const name of VIEWS.keys()) byId(`view-${name}`).hidden = name !== current();
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.hash === `#${current()}` ? "page" : null;
  }
  return refresh();
}

addEventListener("hashchange", navigate);
await navigate();
for (;;) {
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  if (!document.hidden) await refresh();
}
