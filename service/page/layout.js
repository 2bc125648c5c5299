// Where a sentence's words, spans and arcs go across the page, in pixels. It touches no element.
//
// Lines are broken here and not by the browser, since words must move apart to make room for their labels.

const SPACE = 6;
const LABEL_PADDING = 10;
const PORT_WIDTH = 9; // Of a span, for each arc that ends there.
const MARGIN = 14; // Beside the text, where arcs leave for another row.
const LONGEST_PIECE = 16; // Characters, so that even a URL or unspaced text can be broken.

/** Rows of `words`, `boxes` (the parts of spans) and `lines` (the parts of arcs); the last two have lanes. */
export function layOut(sentence, spans, arcs, width, measure) {
  const words = wordsOf(sentence, spans, measure);
  const byBegin = new Map(words.map((word, index) => [word.begin, index]));
  const byEnd = new Map(words.map((word, index) => [word.end, index]));
  const covered = new Map(spans.map((span) => [span, words.slice(byBegin.get(span.begin), byEnd.get(span.end) + 1)]));
  const shortFirst = spans.toSorted((a, b) => a.end - a.begin - (b.end - b.begin));
  const room = width - 2 * MARGIN;
  for (const span of shortFirst) {
    const own = covered.get(span);
    const needed = Math.max(measure.label(span.label) + LABEL_PADDING, PORT_WIDTH * span.arcs.length);
    const lacking = Math.max(0, needed - widthOf(own));
    for (const word of own) word.width += lacking / own.length;
    if (widthOf(own) < room / 2.5) for (const word of own.slice(0, -1)) word.glued = true;
  }

  const rows = wrapped(words, room);
  const boxes = new Map(spans.map((span) => [span, boxesOf(span, covered.get(span))]));
  // Under the text, short spans lie nearest to their words. Over it they lie on top, where arcs reach them.
  const inOrder = [...shortFirst.filter((span) => !span.above), ...shortFirst.filter((span) => span.above).reverse()];
  for (const box of inOrder.flatMap((span) => boxes.get(span))) {
    box.lane = freeLane(box, box.row.boxes.filter((other) => other.span.above === box.span.above), 0);
    box.row.boxes.push(box);
  }
  placeArcs(arcs, boxes, width, measure);
  return rows;
}

/** The text, cut at whitespace and wherever a span begins or ends. */
function wordsOf({ characters, begin, end }, spans, measure) {
  const cuts = new Set(spans.flatMap((span) => [span.begin, span.end]));
  const isSpace = (at) => /\s/.test(characters[at]);
  const words = [];
  for (let from = begin, to; from < end; from = to) {
    to = from + 1;
    while (to < end && !cuts.has(to) && isSpace(to) === isSpace(from) && to - from < LONGEST_PIECE) to++;
    const text = isSpace(from) ? " " : characters.slice(from, to).join("");
    const width = isSpace(from) ? SPACE : measure.text(text);
    // A row may end after whitespace only, unless it must.
    words.push({ begin: from, end: to, text, width, glued: !isSpace(from) });
  }
  return words;
}

const widthOf = (words) => words.reduce((sum, word) => sum + word.width, 0);

function wrapped(words, room) {
  const rows = [];
  let used = Infinity;
  const put = (run) => {
    if (used + widthOf(run) > room) {
      rows.push({ number: rows.length, words: [], boxes: [], lines: [] });
      used = 0;
    }
    for (const word of run) {
      Object.assign(word, { row: rows.at(-1), left: MARGIN + used });
      word.row.words.push(word);
      used += word.width;
    }
  };
  let run = [];
  for (const word of words) {
    run.push(word);
    if (word.glued && word !== words.at(-1)) continue;
    if (widthOf(run) <= room) put(run);
    else for (const each of run) put([each]);
    run = [];
  }
  return rows;
}

function boxesOf(span, words) {
  const parts = [...Map.groupBy(words, (word) => word.row)];
  return parts.map(([row, own], index) => ({
    span,
    row,
    words: own,
    left: own[0].left,
    right: own.at(-1).left + own.at(-1).width,
    continued: index > 0,
    continues: index < parts.length - 1,
    ports: [],
  }));
}

/** The lowest lane in which nothing placed is in the way. */
function freeLane(item, placed, gap) {
  const reach = gap - 0.01; // Sums of fractions are not exact, and neighbours must not seem to overlap.
  const inTheWay = placed.filter((other) => other.left < item.right + reach && item.left < other.right + reach);
  const taken = new Set(inTheWay.map((other) => other.lane));
  let lane = 0;
  while (taken.has(lane)) lane++;
  return lane;
}

/** An arc between rows is two lines, which run out to the margins. Where there is room, each names the far end. */
function placeArcs(arcs, boxes, width, measure) {
  const middle = (box) => (box.left + box.right) / 2;
  const lines = arcs.flatMap((arc) => {
    const [sources, targets] = [boxes.get(arc.source), boxes.get(arc.target)];
    const forwards = arc.source.begin <= arc.target.begin;
    const near = forwards ? sources.at(-1) : sources[0];
    const source = sources.find((box) => targets.some((other) => other.row === box.row)) ?? near;
    const target = targets.find((box) => box.row === source.row) ?? (forwards ? targets[0] : targets.at(-1));
    const port = (box, towards) => box.ports[box.ports.push({ box, reach: towards - middle(box) }) - 1];
    if (source.row === target.row) {
      const [from, to] = [port(source, middle(target)), port(target, middle(source))];
      return [{ arc, row: source.row, from, to, texts: [arc.label] }];
    }
    const [exit, entry] = source.row.number < target.row.number ? [width, 0] : [0, width];
    const leaving = [`${arc.label} → ${shortened(arc.target.text)}`, `${arc.label} →`];
    const arriving = [`${shortened(arc.source.text)} → ${arc.label}`, `→ ${arc.label}`];
    return [
      { arc, row: source.row, from: port(source, exit), to: { x: exit }, texts: leaving },
      { arc, row: target.row, from: { x: entry }, to: port(target, entry), texts: arriving },
    ];
  });
  // In this order no two arcs of one span cross: leftwards before rightwards, and the short ones outermost.
  for (const { ports, left, right } of [...boxes.values()].flat()) {
    ports.sort((a, b) => Math.sign(a.reach) - Math.sign(b.reach) || b.reach - a.reach);
    ports.forEach((port, index) => (port.x = left + ((right - left) * (index + 1)) / (ports.length + 1)));
  }
  const length = (line) => Math.abs(line.from.x - line.to.x);
  for (const line of lines.sort((a, b) => length(a) - length(b))) {
    const fits = (text) => measure.label(text) + 2 * LABEL_PADDING < length(line);
    line.text = line.texts.find(fits) ?? line.texts.at(-1);
    line.labelWidth = Math.min(width, measure.label(line.text) + LABEL_PADDING / 2);
    line.labelLeft = Math.max(0, Math.min(width - line.labelWidth, (line.from.x + line.to.x - line.labelWidth) / 2));
    const stem = line.from.box ? line.from.x : line.to.x;
    if (!(line.from.box && line.to.box) && line.labelWidth + LABEL_PADDING > length(line)) {
      // Beside the line, since on it the label would hide that it goes on.
      line.labelLeft = Math.max(0, stem < width / 2 ? stem + 3 : stem - 3 - line.labelWidth);
    }
    line.left = Math.min(line.from.x, line.to.x, line.labelLeft);
    line.right = Math.max(line.from.x, line.to.x, line.labelLeft + line.labelWidth);
    line.lane = freeLane(line, line.row.lines, 4);
    line.row.lines.push(line);
  }
}

export function shortened(text, most = 18) {
  const characters = Array.from(text.replace(/\s+/g, " "));
  return characters.length > most ? `${characters.slice(0, most - 1).join("")}…` : characters.join("");
}
