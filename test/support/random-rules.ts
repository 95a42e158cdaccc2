// Limits, things to avoid and timed rules for random maps, each with a reading that shares nothing with the engine.

/** The random maps lie in the Congo's east, two hours ahead of UTC all year. */
export const UTC_OFFSET_MINUTES = 120;
/** 14:00 there, on a Monday. */
export const START = Date.UTC(2027, 2, 1, 12);

const clock = (minute) => new Date(minute * 60_000).toISOString().slice(11, 16);

function someHours(pick) {
  const from = 14 * 60 + pick([-300, -1, 1, 2, 200]);
  const length = pick([1, 2, 301, 302, 900]);
  const holds = (time) => (Math.floor(time / 60_000) + UTC_OFFSET_MINUTES - from) % 1440 < length;
  return { text: `${clock(from)}-${clock(from + length)}`, holds };
}

/** `bars` takes { vehicle, avoid, time, forward }. */
const WAY_RULES = [
  () => ({ tags: { maxheight: '3.5' }, bars: ({ vehicle }) => vehicle.height > 3.5 }),
  () => ({ tags: { maxwidth: '2' }, bars: ({ vehicle }) => vehicle.width > 2 }),
  () => ({ tags: { maxweight: '7.5' }, bars: ({ vehicle }) => vehicle.weight > 7.5 }),
  () => ({ tags: { maxaxleload: '8' }, bars: ({ vehicle }) => vehicle.axleLoad > 8 }),
  () => ({ tags: { maxlength: '12', 'maxlength:conditional': 'none @ destination' } }),
  () => ({ tags: { hgv: 'no' }, bars: ({ vehicle }) => vehicle.type === 'truck' }),
  () => ({ tags: { hgv: 'destination' } }),
  () => ({ tags: { hazmat: 'no' }, bars: ({ vehicle }) => vehicle.hazmat }),
  () => ({ tags: { toll: 'yes' }, bars: ({ avoid }) => avoid.tolls }),
  () => ({ tags: { surface: 'gravel' }, bars: ({ avoid }) => avoid.unpaved }),
  () => ({ tags: { 'maxspeed:hgv': '20' } }),
  ({ text, holds }) => ({ tags: { 'access:conditional': `no @ (${text})` }, bars: ({ time }) => holds(time) }),
  ({ text, holds }) => ({
    tags: { access: 'no', 'access:conditional': `yes @ (${text})` },
    bars: ({ time }) => !holds(time),
  }),
  ({ text, holds }) => ({
    tags: { access: 'no', 'access:conditional': `delivery @ (${text})` },
    bars: ({ time }) => !holds(time),
  }),
  ({ text, holds }) => ({
    tags: { 'access:conditional': `no @ (${text} AND weight>7.5)` },
    bars: ({ time, vehicle }) => holds(time) && vehicle.weight > 7.5,
  }),
  ({ text }) => ({ tags: { 'access:conditional': `destination @ (${text})` } }),
  ({ text }) => ({ tags: { 'access:conditional': `no @ (${text}; PH off)` } }),
  ({ text }) => ({ tags: { 'maxspeed:conditional': `10 @ (${text})` } }),
  ({ text }) => ({ tags: { maxspeed: '10', 'maxspeed:conditional': `70 @ (${text})` } }),
  ({ text, holds }) => ({
    tags: { 'oneway:conditional': `yes @ (${text})` },
    bars: ({ time, forward }) => holds(time) && !forward,
  }),
];

/** Adds rules to a random map's ways, nodes and turns. Returns the readings by way id. */
export function addRandomRules({ extract, random, pick }) {
  const readings = new Map();
  for (const way of extract.ways) {
    if (random() > 0.45 || way.tags.access || way.tags.oneway || way.tags.maxheight) continue;
    const { tags, bars = () => false } = pick(WAY_RULES)(someHours(pick));
    Object.assign(way.tags, tags);
    readings.set(way.id, (trip) => Boolean(bars(trip)));
  }
  for (const node of extract.nodes.filter(({ tags }) => !tags.barrier && random() < 0.1)) {
    const gate = { barrier: 'gate', 'access:conditional': `no @ (${someHours(pick).text})` };
    Object.assign(node.tags, pick([gate, { barrier: 'height_restrictor', maxheight: '3' }, { barrier: 'toll_booth' }]));
  }
  for (const relation of extract.relations) {
    const { restriction } = relation.tags;
    const timed = { 'restriction:conditional': `${restriction} @ (${someHours(pick).text})` };
    relation.tags = {
      type: 'restriction',
      ...pick([{ restriction }, { restriction, except: 'hgv' }, { 'restriction:hgv': restriction }, timed]),
    };
  }
  return readings;
}

export function someVehicle(pick) {
  return {
    type: pick(['car', 'van', 'truck', 'truck']),
    height: pick([1.4, 1.7, 3, 3.5, 4]),
    width: pick([1.9, 2, 2.5]),
    length: pick([5, 16]),
    weight: pick([2, 7.5, 40]),
    axleLoad: pick([1, 11]),
    hazmat: pick([false, false, true]),
    ...pick([{}, {}, { topSpeed: 25 }]),
  };
}
