// Recognises the names of columns, in the languages that they are most often written in.

const FIELD_WORDS = {
  lat: `lat latitude latitud latitudine breite breitengrad breedte breedtegraad leveysaste breddgrad breddegrad
    szerokość szerokośćgeograficzna enlem широта 纬度 緯度 위도`,
  lon: `lon lng long longitude longitud longitudine länge laenge längengrad laengengrad lengte lengtegraad pituusaste
    längdgrad lengdegrad længdegrad długość długośćgeograficzna boylam долгота 经度 経度 經度 경도`,
  x: 'x xcoord xcoordinate coordx utmx utme easting east rechtswert ostwert itä',
  y: 'y ycoord ycoordinate coordy utmy utmn northing north hochwert nordwert pohjoinen',
  point: `latlon latlng latlong latitudelongitude coordinates coordinate coords gps koordinaten coördinaten coordonnées
    coordenadas koordinaatit koordinater współrzędne координаты xy`,
  reversedPoint: 'lonlat lnglat longlat longitudelatitude',
  place: 'point position location standort locatie posizione ubicación sijainti',
  name: 'name stopname naam nom nombre nome nimi namn navn nazwa название имя 名称 名前',
  label: `stop customer customername client label title address kunde adresse klant adres cliente dirección indirizzo
    asiakas osoite kund`,
  id: 'id stopid nr no number ref',
  heading: 'heading bearing',
  kerbside: 'kerbside curbside kerb curb',
  stopTime: `stoptime servicetime serviceduration dwelltime timeatstop timeatthestop standzeit haltezeit servicezeit
    aufenthalt stoptijd tempsdarrêt tiempoparada temposervizio pysähdysaika`,
  departure: `departure departat departuretime departtime departs depart starttime abfahrt abfahrtszeit vertrek vertrektijd
    heuredépart horasalida orapartenza lähtöaika avgång`,
  date: 'date departuredate datum fecha data päivä dato',
};

const END_WORDS = {
  from: `from start origin orig source src pickup departure von van herkomst départ origine origen desde da partenza
    origem lähtö från fra 1 a`,
  to: `to end destination dest dst target dropoff delivery arrival nach ziel naar bestemming arrivée destino hasta
    destinazione arrivo kohde till til 2 b`,
};

/** A time at the stop is known by its unit, so with one these vaguer words do too. */
const STOP_WORDS = 'stop service dwell wait sosta parada arrêt';
const UNIT_WORDS = [
  { seconds: 60, words: 'min mins minutes minuten minuti minutos' },
  { seconds: 1, words: 's sec secs seconds sek sekunden seconden secondes secondi segundos' },
];

export type Field = keyof typeof FIELD_WORDS;
export type End = keyof typeof END_WORDS;

export interface ColumnName {
  field: Field;
  /** The end of a trip that it is about. */
  end?: End;
  /** The seconds in one unit of a time at the stop. */
  seconds?: number;
}

function plain(name: string): string {
  return name
    .toLowerCase()
    .replace(/\s(?:de|di|of|in)\s/g, '')
    .normalize('NFKD')
    .replace(/[^\p{L}\p{N}]/gu, '');
}

const wordsOf = (list: string): string[] => list.split(/\s+/).map(plain);

/** The seconds in a unit such as "min". */
export function secondsIn(unit: string): number | undefined {
  return UNIT_WORDS.find(({ words }) => wordsOf(words).includes(plain(unit)))?.seconds;
}

function wordsIn<Key extends string>(lists: Record<Key, string>): [string, Key][] {
  return (Object.keys(lists) as Key[]).flatMap((key) => wordsOf(lists[key]).map((word): [string, Key] => [word, key]));
}

/** Where two meanings share a name, the later one holds. */
function* knownNames(): Generator<[string, ColumnName]> {
  const fields = wordsIn(FIELD_WORDS);
  for (const [endWord, end] of wordsIn(END_WORDS)) {
    if (endWord.length > 1) yield [endWord, { field: 'place', end }];
    for (const [word, field] of fields) {
      // Two single letters, as in "by", are more often a word of their own.
      if (endWord.length + word.length > 2 || /\d/.test(endWord)) {
        for (const name of [endWord + word, word + endWord]) yield [name, { field, end }];
      }
    }
  }
  for (const [word, field] of fields) {
    yield [word, { field }];
    if (/^(lat|lon|x|y)$/.test(field)) for (const prefix of ['stop', 'gps']) yield [prefix + word, { field }];
  }
  for (const word of wordsOf(`${FIELD_WORDS.stopTime} ${STOP_WORDS}`)) {
    for (const { seconds, words } of UNIT_WORDS) {
      // "Stops" and "services" are plurals, not seconds.
      const units = wordsOf(words).filter((unit) => unit !== 's' || !wordsOf(STOP_WORDS).includes(word));
      for (const unit of units) yield [word + unit, { field: 'stopTime', seconds }];
    }
  }
}

const NAMES = new Map(knownNames());
const LONGEST_NAME = 100;
const REMARK = /[([][^()[\]]*[)\]]/g;

/** A remark in brackets, as in "Latitude (WGS 84)", counts only if it is part of a known name. */
export function columnNamed(name: string): ColumnName | undefined {
  if (name.length > LONGEST_NAME) return undefined;
  const known = NAMES.get(plain(name.replace(/\(s\)/i, 'sec'))) ?? NAMES.get(plain(name.replace(REMARK, '')));
  const isReversed = known?.field.match(/^(point|place)$/) && /lo?ng?.*lat/i.test(name);
  return known && isReversed ? { ...known, field: 'reversedPoint' } : known;
}
