import assert from 'node:assert/strict';
import { seededRandom } from '../../bench/trips.js';
import { ALGORITHMS } from '../../engine/search/search.js';
import { importMap, openMap } from '../../index.js';
import { unlessNoRoute } from '../../bench/milepost.js';
import { mayDrive } from './car-rules.js';
import { checkLimits, checkPath } from './check-path.js';
import { between } from './geometry.js';
import { readOsm } from './read-osm.js';
import { ReferenceNetwork } from './reference-network.js';

const MS_PER_WEEK = 7 * 86_400_000;
const someTruck = (random) => ({
  type: 'truck',
  height: 2.5 + 2 * random(),
  width: 2 + 0.6 * random(),
  length: 6 + 12 * random(),
  weight: 4 + 40 * random(),
});

/** Routes random pairs by every algorithm, and checks each distinct path. Every fourth pair is by distance, and every fifth by truck. */
export async function checkExtract(extract, out, pairCount) {
  await importMap(extract, { out });
  const router = openMap(out);
  const network = new ReferenceNetwork(await readOsm(extract));
  const streets = network.segments.filter(
    (segment) => mayDrive(segment) && /^(motor|trunk|prim|sec|tert|unc|res|liv|service)/.test(segment.way.tags.highway),
  );
  const random = seededRandom(1234);
  const point = () => {
    const { from, to } = streets[Math.floor(random() * streets.length)];
    // One point in ten is a node, and so often a junction.
    return between(from, to, random() < 0.1 ? 0 : random());
  };

  let routed = 0;
  for (let pair = 0; pair < pairCount; pair++) {
    const departAt = new Date(Date.UTC(2027, 2, 1) + Math.floor(random() * MS_PER_WEEK)).toISOString();
    const vehicle = pair % 5 === 4 ? someTruck(random) : undefined;
    const request = { points: [point(), point()], optimize: pair % 4 === 3 ? 'distance' : 'time', departAt, vehicle };
    try {
      const routes = ALGORITHMS.map((algorithm) => unlessNoRoute(() => router.route({ ...request, algorithm })));
      assert.equal(
        new Set(routes.map((route) => route?.cost)).size,
        1,
        `Costs differ: ${routes.map((route) => route?.cost)}`,
      );
      if (!routes[0]) continue;
      routed++;
      for (const route of new Map(routes.map((route) => [JSON.stringify(route), route])).values())
        (vehicle ? checkLimits : checkPath)(route, network);
    } catch (error) {
      throw new Error(`${extract}: ${JSON.stringify(request)}: ${error.message}`, { cause: error });
    }
  }
  router.close();
  assert.ok(routed > 0, `${extract}: no pair has a route`);
  return routed;
}
