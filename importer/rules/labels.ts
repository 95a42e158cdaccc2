import type { Label, Signpost } from '../../engine/map/facts.js';
import type { TagFilter, Tags } from '../read/osm.js';

const TRANSLATED_NAME = /^name:([a-z]{2,3}(?:[-_][A-Za-z]+)?)$/;
const OTHER_KEY = /^(name|ref|junction:ref|destination(:ref|:street)?(:forward|:backward)?)$/;

export const LABEL_FILTER: TagFilter = {
  selects: () => false,
  keeps: (key) => OTHER_KEY.test(key) || TRANSLATED_NAME.test(key),
};

function readSignpost(tags: Tags, direction: string, isMainDirection: boolean): Signpost {
  const get = (key: string): string | undefined =>
    tags.get(`${key}:${direction}`) ?? (isMainDirection ? tags.get(key) : undefined);
  return { places: get('destination') ?? get('destination:street'), refs: get('destination:ref') };
}

/** `runsBackward` is for a one-way street drawn against its traffic, whose plain `destination` is for that direction. */
export function readLabel(tags: Tags, runsBackward: boolean): Label {
  const label: Label = { name: tags.get('name'), ref: tags.get('ref'), exit: tags.get('junction:ref') };
  for (const [key, value] of tags) {
    const language = TRANSLATED_NAME.exec(key)?.[1];
    if (language) (label.names ??= {})[language] = value;
    if (key.startsWith('destination')) {
      label.signs ??= [readSignpost(tags, 'forward', !runsBackward), readSignpost(tags, 'backward', runsBackward)];
    }
  }
  return label;
}
