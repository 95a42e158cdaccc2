// A second, plain reading of the commonest tags, which shares nothing with the importer.

const NOT_ROADS = /^(footway|path|cycleway|steps|bridleway|corridor|platform|construction|proposed)$/;
const SOLID = /^(bollard|block|wall|fence|jersey_barrier|cycle_barrier|chain|stile|turnstile)$/;
const CAR_SIZE = { maxheight: 1.7, maxwidth: 1.9, maxlength: 4.8, maxweight: 2 };

function accessValue(tags, direction) {
  const keys = ['motorcar', 'motor_vehicle', 'vehicle', 'access'].flatMap((key) => [`${key}:${direction}`, key]);
  return keys.map((key) => tags[key]).find((value) => value && value !== 'unknown');
}

const isBanned = (value) => /^(no|agricultural|forestry|emergency|psv|bus)$/.test(value ?? '');
const ACCESS_KEY = /^(access|vehicle|motor_vehicle|motorcar)/;
/** What is open at some time passes here. test/logistics checks the times. */
const isTimed = (tags, about) => Object.keys(tags).some((key) => about.test(key) && key.endsWith(':conditional'));
const isTooSmall = (tags) =>
  Object.entries(CAR_SIZE).some(
    ([key, size]) => Number(tags[key]) > 0 && Number(tags[key]) < size && !tags[`${key}:conditional`],
  );

/** A segment here is { way, from, to, forward }: two neighbouring nodes of a way, in driving order. */
export function mayDrive({ way: { tags }, forward }) {
  if (tags.area === 'yes' || (!tags.route && NOT_ROADS.test(tags.highway ?? 'path')) || isTooSmall(tags)) return false;
  const implied = tags.junction === 'roundabout' || tags.highway === 'motorway' ? 'yes' : 'no';
  const oneway = tags['oneway:motorcar'] ?? tags['oneway:motor_vehicle'] ?? tags.oneway ?? implied;
  const isAgainst = oneway === 'reversible' || (forward ? oneway === '-1' : /^(yes|true|1)$/.test(oneway));
  if (isAgainst && !isTimed(tags, /^oneway/)) return false;
  return !isBanned(accessValue(tags, forward ? 'forward' : 'backward')) || isTimed(tags, ACCESS_KEY);
}

export const isLocal = ({ way, forward }) =>
  /^(private|destination|delivery|customers)$/.test(accessValue(way.tags, forward ? 'forward' : 'backward') ?? '');

export function blocksCars({ tags = {} }) {
  if (isTooSmall(tags)) return true;
  if (!tags.barrier || isTimed(tags, ACCESS_KEY)) return false;
  const access = accessValue(tags);
  return tags.locked === 'yes' || (access ? isBanned(access) : SOLID.test(tags.barrier));
}

/** The restrictions that bind a car at all times, as { only, from, viaNode or viaWays, to } with ids. */
export function carRestrictions(relations) {
  return relations.flatMap(({ tags, members }) => {
    const value = tags['restriction:motorcar'] ?? tags.restriction ?? '';
    const hasHours = tags.hour_on ?? tags.day_on ?? tags['restriction:conditional'];
    if (tags.type !== 'restriction' || !/^(no|only)_/.test(value) || value.endsWith('_on_red') || hasHours) return [];
    if (/motorcar|motor_vehicle/.test(tags.except ?? '')) return [];
    const ids = (role, type) =>
      members.filter((member) => member.role === role && member.type === type).map(({ id }) => id);
    const rule = { only: value.startsWith('only'), value, viaNode: ids('via', 'node')[0], viaWays: ids('via', 'way') };
    return ids('from', 'way').flatMap((from) => ids('to', 'way').map((to) => ({ ...rule, from, to })));
  });
}

export function segmentsOf(way, nodesById) {
  return way.refs.slice(1).flatMap((ref, index) => {
    const [from, to] = [nodesById.get(way.refs[index]), nodesById.get(ref)];
    return from && to && from !== to
      ? [
          { way, from, to, forward: true },
          { way, from: to, to: from, forward: false },
        ]
      : [];
  });
}

export const isReverse = (a, b) => a.way === b.way && a.from === b.to && a.to === b.from && a.forward !== b.forward;
export const byId = (items) => new Map(items.map((item) => [item.id, item]));

export function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    if (!groups.has(keyOf(item))) groups.set(keyOf(item), []);
    groups.get(keyOf(item)).push(item);
  }
  return groups;
}
