import { seededRandom } from '../../bench/trips.js';
import { METERS_PER_DEGREE } from './geometry.js';

const SIDE = 6;
/** Close enough to keep the network under 5 km, so that no stop moves off a fragment. */
const SPACING_DEGREES = 60 / METERS_PER_DEGREE;

/** A ragged grid with one-ways, private roads, barriers, signals and turn restrictions. */
export function randomMap(seed) {
  const random = seededRandom(seed);
  // A small seed's first numbers are small too.
  random();
  random();
  const pick = (items) => items[Math.floor(random() * items.length)];
  const sometimes = (chance, value) => (random() < chance ? value : {});
  const jittered = (step) => Number(((step + 0.6 * random()) * SPACING_DEGREES).toFixed(7));

  const nodes = Array.from({ length: SIDE * SIDE }, (_, index) => ({
    id: index + 1,
    lat: 1 + jittered(Math.floor(index / SIDE)),
    lon: 30 + jittered(index % SIDE),
    tags: { ...sometimes(0.04, { barrier: 'bollard' }), ...sometimes(0.1, { highway: 'traffic_signals' }) },
  }));
  const unused = nodes
    .flatMap(({ id }) => [id % SIDE ? [[id, id + 1]] : [], id + SIDE <= nodes.length ? [[id, id + SIDE]] : []].flat())
    .filter(() => random() < 0.85);

  const ways = [];
  while (unused.length > 0) {
    const refs = unused.splice(Math.floor(random() * unused.length), 1)[0];
    while (refs.length < 4 && random() < 0.5) {
      const onward = unused.findIndex((pair) => pair.includes(refs.at(-1)));
      if (onward >= 0) refs.push(unused.splice(onward, 1)[0].find((id) => id !== refs.at(-1)));
    }
    const tags = {
      highway: pick(['residential', 'residential', 'service', 'tertiary', 'primary']),
      ...sometimes(0.25, { oneway: pick(['yes', '-1']) }),
      ...sometimes(0.3, { maxspeed: pick(['10', '30', '70', '50 mph']) }),
      ...sometimes(0.08, { access: 'destination' }),
      ...sometimes(0.04, { maxheight: '1.5' }),
    };
    ways.push({ id: ways.length + 1, refs, tags });
  }

  const ends = ({ refs }) => [refs[0], refs.at(-1)];
  const relations = Array.from({ length: 25 }).flatMap(() => {
    const chain = [pick(ways)];
    const firstVia = pick(ends(chain[0]));
    const length = pick([2, 2, 3, 3, 4]);
    for (let node = firstVia; chain.length < length; node = ends(chain.at(-1)).find((end) => end !== node)) {
      const next = pick(ways.filter((way) => ends(way).includes(node) && !chain.includes(way)));
      if (!next) return [];
      chain.push(next);
    }
    // Ways that touch twice, or a forced turn into a low bridge, leave the meaning to the importer's judgement.
    const touchOnce = (way, index) =>
      index === 0 || way.refs.filter((ref) => chain[index - 1].refs.includes(ref)).length === 1;
    if (!chain.every(touchOnce) || chain.some(({ tags }) => tags.maxheight)) return [];
    const via =
      length === 2 ? [{ type: 'node', id: firstVia }] : chain.slice(1, -1).map(({ id }) => ({ type: 'way', id }));
    const members = [
      { type: 'way', id: chain[0].id, role: 'from' },
      ...via.map((member) => ({ ...member, role: 'via' })),
      { type: 'way', id: chain.at(-1).id, role: 'to' },
    ];
    return {
      tags: { type: 'restriction', restriction: random() < 0.2 ? 'only_straight_on' : 'no_straight_on' },
      members,
    };
  });
  return { extract: { nodes, ways, relations }, random, pick };
}
