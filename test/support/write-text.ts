// Writes the extracts of write-pbf.ts as OSM XML and as Overpass JSON.

const escaped = (text) => String(text).replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
const attributes = (values) =>
  Object.entries(values)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => ` ${name}="${escaped(value)}"`)
    .join('');

/** In Overpass's shape. `geometry` is its `out geom`, which leaves out the untagged nodes, and `bare` the node ids too. */
function elementsOf({ nodes, ways, relations = [] }, { waysFirst, geometry, bare }) {
  const placeOf = (ref) => nodes.filter(({ id }) => id === ref).map(({ lat, lon }) => ({ lat, lon }))[0] ?? null;
  const groups = [
    nodes
      .filter(({ tags = {} }) => !geometry || Object.keys(tags).length > 0)
      .map((node) => ({ type: 'node', ...node })),
    ways.map(({ refs, ...way }) => ({
      type: 'way',
      ...way,
      nodes: bare ? undefined : refs,
      geometry: geometry ? refs.map(placeOf) : undefined,
    })),
    relations.map(({ members, ...relation }, index) => ({
      type: 'relation',
      id: index + 1,
      ...relation,
      members: members.map(({ id, ...member }) => ({ ...member, ref: id })),
    })),
  ];
  return (waysFirst ? groups.reverse() : groups).flat();
}

export function writeJson(extract, options = {}) {
  const { date, remark } = options;
  const elements = elementsOf(extract, options);
  return JSON.stringify({ version: 0.6, osm3s: { timestamp_osm_base: date }, elements, remark }, null, 1);
}

export function writeXml(extract, options = {}) {
  const { date, remark, generator } = options;
  const lines = elementsOf(extract, options).flatMap(({ type, tags = {}, nodes, geometry, members = [], ...own }) => [
    `<${type}${attributes(own)}>`,
    ...(nodes ?? geometry ?? []).map((_, at) => `  <nd${attributes({ ref: nodes?.[at], ...geometry?.[at] })}/>`),
    ...members.map((member) => `  <member${attributes(member)}/>`),
    ...Object.entries(tags).map(([k, v]) => `  <tag${attributes({ k, v })}/>`),
    `</${type}>`,
  ]);
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<osm${attributes({ version: '0.6', generator })}>`,
    `<meta${attributes({ osm_base: date })}/>`,
    ...lines,
    ...(remark ? [`<remark>${escaped(remark)}</remark>`] : []),
    '</osm>\n',
  ].join('\n');
}
