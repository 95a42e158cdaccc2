import type { Background } from '../background.js';
import { MilepostError } from '../errors.js';
import { takingTurns } from '../in-turn.js';
import type { RoadMap } from '../map/road-map.js';
import { validate } from '../queries/validate.js';
import type { Searches } from '../searches.js';
import { readTime } from '../time.js';
import { MOST_TTL_SECONDS, type Speeds, type SpeedsReport, type SpeedsRequest, speedsRequest } from './api.js';
import { speedsBySegment } from './segment-csv.js';
import { speedsByWay } from './speed-table.js';

export function createSpeeds(map: RoadMap, searches: Searches, background: Background): Speeds {
  let updateCount = 0;

  async function set(request: SpeedsRequest): Promise<SpeedsReport> {
    const { speeds = [], csv, ttlSeconds, expiresAt } = validate(speedsRequest, request);
    const expiry = expiresAt
      ? readTime('expiresAt', expiresAt, map.info.timeZones[0], true)
      : Date.now() + 1000 * ttlSeconds;
    if (expiry <= Date.now() || expiry > Date.now() + 1000 * MOST_TTL_SECONDS) {
      throw new MilepostError('invalid_request', 'expiresAt: Give a time in the future, within a week.');
    }
    const work = csv === undefined ? speedsByWay(map, speeds) : speedsBySegment(map, searches.usual.of('time'), csv);
    const { msPerMeter, report } = await background.run(work);
    if (report.applied === 0) {
      const first = report.notApplied.map(({ where, reason }) => `In ${where}: ${reason}`).at(0);
      throw new MilepostError(
        'invalid_request',
        `No speed could be applied, so nothing was changed. ${first ?? 'There are none.'}`,
      );
    }
    await searches.setTraffic({ id: ++updateCount, msPerMeter, expiresAt: expiry });
    return { ...report, expiresAt: new Date(expiry).toISOString() };
  }

  const inTurn = takingTurns();
  return {
    set: (request) => inTurn(() => set(request)),
    clear: () =>
      inTurn(() => {
        searches.useTraffic(undefined);
      }),
  };
}
