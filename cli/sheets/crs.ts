// Turns coordinates in another reference system into latitude and longitude.
import proj4 from 'proj4';
import { E7 } from '../../engine/geo.js';
import type { Point } from '../../engine/queries/requests.js';
import { quote } from '../../engine/queries/validate.js';

export interface Crs {
  /** False if its coordinates are degrees. */
  isProjected: boolean;
  toPoint(east: number, north: number): Point | undefined;
}

/** These systems' datums agree with WGS 84 to a metre or two, so they need no shift. */
const onGrs80 = (projection: string): string => `${projection} +ellps=GRS80 +towgs84=0,0,0 +units=m`;

const UTM_SERIES = [
  { datum: 'ETRS89', codes: 25_800, first: 28, last: 37, hemisphere: '' },
  { datum: 'NAD83', codes: 26_900, first: 1, last: 23, hemisphere: '' },
  { datum: 'GDA94', codes: 28_300, first: 48, last: 58, hemisphere: '+south' },
  { datum: 'GDA2020', codes: 7800, first: 46, last: 59, hemisphere: '+south' },
];

const NATIONAL_GRIDS: Record<number, string | undefined> = {
  2154: '+proj=lcc +lat_0=46.5 +lon_0=3 +lat_1=49 +lat_2=44 +x_0=700000 +y_0=6600000',
  2157: '+proj=tmerc +lat_0=53.5 +lon_0=-8 +k=0.99982 +x_0=600000 +y_0=750000',
  2180: '+proj=tmerc +lat_0=0 +lon_0=19 +k=0.9993 +x_0=500000 +y_0=-5300000',
  2193: '+proj=tmerc +lat_0=0 +lon_0=173 +k=0.9996 +x_0=1600000 +y_0=10000000',
  3006: '+proj=utm +zone=33',
  3035: '+proj=laea +lat_0=52 +lon_0=10 +x_0=4321000 +y_0=3210000',
  3067: '+proj=utm +zone=35',
};

/** proj4 itself knows the UTM zones on WGS 84, and Web Mercator. */
function definitionOf(code: number): string {
  const series = UTM_SERIES.find(({ codes, first, last }) => code >= codes + first && code <= codes + last);
  const projection = series ? `+proj=utm +zone=${code - series.codes} ${series.hemisphere}` : NATIONAL_GRIDS[code];
  return projection ? onGrs80(projection) : `EPSG:${code}`;
}

function projectionOf(name: string): InstanceType<typeof proj4.Proj> {
  const code = /^(?:epsg:? ?)?(\d+)$/i.exec(name)?.[1];
  try {
    return new proj4.Proj(code ? definitionOf(Number(code)) : name);
  } catch (cause) {
    throw new Error(
      `--crs ${quote(name)} is not a system that Milepost knows. Give the EPSG code of a UTM zone, such as ` +
        `EPSG:32635 or EPSG:25832, or the system's PROJ string ("+proj=...") or WKT, as in a .prj file.`,
      { cause },
    );
  }
}

export function readCrs(name: string): Crs {
  // Without its grid file, proj4 would fail on every point.
  if (/\+nadgrids=[^@]/.test(name))
    throw new Error('--crs cannot use a grid file. Give +towgs84 in place of +nadgrids.');
  const projection = projectionOf(name.trim());
  const converter = proj4(projection, proj4.WGS84);
  return {
    isProjected: !projection.names.includes('longlat'),
    toPoint(east, north) {
      try {
        const [lon, lat] = converter.forward([east, north]).map((degrees) => Math.round(degrees * E7) / E7);
        return { lat, lon };
      } catch {
        return undefined;
      }
    },
  };
}
