// A reply of /annotate as sentences, each with its own characters, spans and arcs.

const UNKNOWN = { colour: "#cccccc", description: "" };

export function sentencesOf(record, scheme) {
  const characters = Array.from(record.text); // Offsets count code points, which a string's indexes do not.
  const layers = new Map(scheme.layers.map((layer) => [layer.name, layer]));
  const described = (mark) => {
    const layer = layers.get(mark.layer);
    const { colour, description } = layer.labels[mark.label] ?? UNKNOWN;
    return { ...mark, layer, label: mark.label ?? "no label", colour: colour ?? UNKNOWN.colour, description };
  };
  const spans = record.spans.map((span) => ({ ...described(span), arcs: [] }));
  const arcs = record.arcs.map((arc) => ({ ...described(arc), source: spans[arc.source], target: spans[arc.target] }));
  for (const arc of arcs) for (const end of [arc.source, arc.target]) end.arcs.push(arc);

  const hasArcs = new Set(scheme.layers.map((layer) => layer.joins));
  const sentences = units(record.sentences, spans, arcs).map(([begin, end]) => ({ begin, end, spans: [], arcs: [] }));
  let index = 0;
  for (const span of spans) {
    while (sentences[index].end < span.end) index++;
    span.above = hasArcs.has(span.layer.name);
    sentences[index].spans.push(span);
    sentences[index].arcs.push(...span.arcs.filter((arc) => arc.source === span));
  }
  return sentences.map((sentence) => ({ ...sentence, characters }));
}

/** The sentences' offsets, joined wherever a span or an arc goes across. */
function units(sentences, spans, arcs) {
  const extents = [
    ...sentences,
    ...spans.map((span) => [span.begin, span.end]),
    ...arcs.map(({ source, target }) => [Math.min(source.begin, target.begin), Math.max(source.end, target.end)]),
  ];
  const joined = [];
  for (const [begin, end] of extents.sort((a, b) => a[0] - b[0])) {
    const last = joined.at(-1);
    if (last && begin < last[1]) last[1] = Math.max(last[1], end);
    else joined.push([begin, end]);
  }
  return joined;
}
