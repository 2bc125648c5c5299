// Runs in every page that the editor driver opens.

// Notifications fade, so each is reported as it appears.
const reported = new WeakSet();
new MutationObserver(() => {
  for (const alert of document.querySelectorAll(".feedbackPanel .alert-danger")) {
    if (!reported.has(alert)) {
      reported.add(alert);
      window.reportError_(alert.textContent.trim());
    }
  }
}).observe(document, { childList: true, subtree: true });

// Each row's characters with their places on the screen, one for each UTF-16 unit.
const rows = () =>
  [...document.querySelectorAll("svg g.text-row")].map((row) =>
    [...row.querySelectorAll("text")].flatMap((piece) =>
      piece.textContent.split("").map((unit, index) => {
        const range = new Range();
        range.setStart(piece.firstChild, index);
        range.setEnd(piece.firstChild, index + 1);
        return { unit: unit.replace(/\s/, " "), area: range.getBoundingClientRect() };
      }),
    ),
  );
const plain = (characters) => characters.map(({ unit }) => unit).join("");

const centre = (area) => area.left + area.width / 2;

// Boxes on the same words are stacked, and only the lowest has a brace.
function braceOf(span) {
  const own = span.querySelector("path.curly");
  if (own) return own.getBoundingClientRect();
  const box = span.getBoundingClientRect();
  const braces = [...document.querySelectorAll("svg g.span path.curly")].map((path) => path.getBoundingClientRect());
  const below = braces.filter((brace) => brace.top > box.top && Math.abs(centre(brace) - centre(box)) < 3);
  return below.sort((first, second) => first.top - second.top)[0] ?? box;
}

// The picture holds no offsets, so a span's words are those under its brace.
function wordsUnder(span, allRows) {
  const brace = braceOf(span);
  const row = allRows.find((characters) => characters.some(({ area }) => area.bottom > brace.bottom));
  return plain(row.filter(({ area }) => centre(area) > brace.left && centre(area) < brace.right)).trim();
}

window.drawnBoxes = () => {
  const boxes = new Map();
  const allRows = rows();
  for (const shape of document.querySelectorAll("svg g.span [data-span-id]")) {
    const span = shape.closest("g.span");
    const id = shape.dataset.spanId;
    // A span that wraps is drawn once in each row.
    const text = [boxes.get(id)?.text, wordsUnder(span, allRows)].filter(Boolean).join(" ");
    boxes.set(id, { id, text, label: span.querySelector("text").textContent });
  }
  for (const arc of document.querySelectorAll("svg text[data-arc-ed]")) {
    const { arcEd: id, arcOrigin, arcTarget } = arc.dataset;
    boxes.set(id, { id, text: `${boxes.get(arcOrigin)?.text} -> ${boxes.get(arcTarget)?.text}`, label: arc.textContent });
  }
  return [...boxes.values()];
};

// The points between which to drag in order to select the text.
window.wordEnds = (text) => {
  const row = rows().find((characters) => plain(characters).includes(text));
  if (!row) throw new Error(`No row shows "${text}".`);
  const first = plain(row).indexOf(text);
  const [start, end] = [row[first].area, row[first + text.length - 1].area];
  return [[start.left + 1, start.top + start.height / 2], [end.right - 1, end.top + end.height / 2]];
};
