// Building elements. Strings only ever become text nodes.

export const byId = (id) => document.getElementById(id);

/** Attributes named `on…` are listeners, and `style` is an object. False and null leave a thing out. */
export function element(tag, attributes = {}, ...children) {
  const isSvg = tag === "svg" || tag === "path";
  const made = isSvg ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "style") {
      for (const [property, each] of Object.entries(value)) {
        made.style.setProperty(property, typeof each === "number" ? `${each}px` : each);
      }
    } else if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else if (isPresent(value)) made.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity).filter(isPresent)) made.append(child);
  return made;
}

const isPresent = (value) => value !== false && value !== null && value !== undefined;

export const line = (kind, ...text) => element("p", { class: kind }, text);
export const badge = (kind, text) => element("span", { class: `badge ${kind}` }, text);
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
export const layerName = (type) => type.split(".").at(-1);

/** Show sentences in a place for notices, or clear it. */
export function tell(id, kind = "", ...sentences) {
  byId(id).replaceChildren(...sentences.map((sentence) => line(`notice ${kind}`, sentence)));
}

/** A heading that starts with # is that of a column of numbers. */
export function table(headings, rows) {
  const kind = (column) => headings[column].startsWith("#") && "number";
  const head = headings.map((text, column) => element("th", { class: kind(column) }, text.replace("#", "")));
  const body = rows.map((cells) =>
    element("tr", {}, cells.map((cell, column) => element("td", { class: kind(column) }, cell))),
  );
  return element("table", {}, element("thead", {}, element("tr", {}, head)), element("tbody", {}, body));
}

/** A function that draws data into a place when it has changed. What has a `data-key` stays focused or open. */
export function painter(id, draw) {
  let shown;
  return (data) => {
    if (shown === (shown = JSON.stringify(data))) return;
    const place = byId(id);
    const focused = place.contains(document.activeElement) && document.activeElement.dataset.key;
    const open = new Set([...place.querySelectorAll("details[open]")].map((each) => each.dataset.key));
    place.replaceChildren(...[draw(data)].flat());
    for (const each of place.querySelectorAll("details")) each.open = open.has(each.dataset.key);
    if (!focused) return;
    // A button that is gone hands the focus to the nearest thing whose key begins its own.
    const heirs = [...place.querySelectorAll("[data-key]:not(details)")].filter((each) =>
      `${focused}/`.startsWith(`${each.dataset.key}/`),
    );
    (heirs.at(-1) ?? place).focus({ preventScroll: true });
  };
}
