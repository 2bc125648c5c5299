// The view with each recommender's URL, as INCEpTION must be given it.

import { call } from "./api.js";
import { byId, element, layerName, line, table, tell } from "./dom.js";

const TOKEN_PREFIX = /\/k\/[^/]+$/;
const here = new URL(".", location).href.replace(/\/$/, "");
const prefix = here.match(TOKEN_PREFIX)?.[0] ?? "";
// Java may take localhost for ::1, where the service does not listen.
const ownAddress = here.replace(TOKEN_PREFIX, "").replace(/^http:\/\/localhost(?=[:/]|$)/, "http://127.0.0.1");

let offers;

export async function refresh() {
  if (offers) return;
  offers = await call("recommenders");
  draw();
}

function problemOf(address) {
  if (!/^https?:\/\/[^/\s]\S*$/.test(address)) return "Write the address like http://127.0.0.1:5000.";
  const host = address.split("/")[2];
  if (host.includes("_")) return "INCEpTION refuses an underscore in a host name; use a name with a hyphen.";
  if (host.includes("[")) return "INCEpTION refuses an IPv6 address; use a name or an IPv4 address.";
  if (/[?#]/.test(address) || host.includes("@")) return "INCEpTION drops a query and a password; leave them out.";
}

function draw() {
  const address = (byId("address").value.trim() || ownAddress).replace(/\/+$/, "");
  const problem = problemOf(address);
  tell("address-notes", "warn", ...(problem ? [problem] : []));
  const base = TOKEN_PREFIX.test(address) ? address : address + prefix;
  const rows = (offers ?? []).map(({ name, description, path, layers }) => {
    const url = element("code", {}, base + path + (byId("incremental").checked ? "/incremental" : ""));
    const features = layers.map(({ feature }) => feature).join(", ");
    const onclick = (event) => copy(url, event.target);
    return [
      [element("strong", {}, name), line("muted", description)],
      layers.length ? [layerName(layers[0].layer), line("muted", features)] : "Any",
      url,
      element("button", { "aria-label": `Copy the URL of ${name}`, onclick }, "Copy"),
    ];
  });
  byId("recommenders").replaceChildren(table(["Recommender", "Layer and feature", "Remote URL", "#"], rows));
}

async function copy(url, button) {
  getSelection().selectAllChildren(url);
  // Over plain HTTP, other hosts than localhost have no clipboard API.
  const copied = await (navigator.clipboard?.writeText(url.textContent).then(() => true, () => false) ??
    document.execCommand("copy"));
  for (const each of byId("recommenders").querySelectorAll("button")) each.textContent = "Copy";
  if (copied) button.textContent = "Copied";
  byId("copied").textContent = copied ? `Copied ${url.textContent}` : "The URL is selected; press Ctrl+C to copy it.";
}

byId("address").value = ownAddress;
for (const id of ["address", "incremental"]) byId(id).addEventListener("input", draw);
