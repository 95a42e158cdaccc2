// Reads the situation records of a DATEX II publication, version 2 or 3.
import { quote } from '../../queries/validate.js';
import { MS_PER_DAY } from '../../time.js';
import { effectsOf, isForWholeRoad, managementOf, shuts } from './datex-effects.js';
import { placesOf } from './datex-places.js';
import { endOf, spansOf, startOf } from './datex-validity.js';
import type { FeedRecord } from './feed.js';
import { checkRecordCount, invalid, type Outcome, readRecords } from './records.js';
import { reasonOf, textOf } from './values.js';
import { childOf, childrenOf, childText, type Element, findAll, localName, textIn, textsIn } from './xml.js';

const PAYLOADS = ['payloadPublication', 'payload'];
const OPENS_SHOULDER = ['hardShoulderRunningInOperation', 'useOfSpecifiedLanesOrCarriagewaysAllowed'];
const NOT_IN_FORCE = {
  validityStatus: ['suspended'],
  probabilityOfOccurrence: ['riskOf'],
  operatorActionStatus: ['rejected'],
  complianceOption: ['advisory'],
};

/** What a record needs to know about the situation that it belongs to. */
interface Situation {
  publishedAt: string | undefined;
  informationStatus: string;
  isShoulderDriven: boolean;
  /** The ids of records whose closure another record states, with times of its own. */
  causesOfClosures: Set<string | undefined>;
}

function situationOf(situation: Element, publishedAt: string | undefined): Situation {
  const records = childrenOf(situation, 'situationRecord');
  const causes = records
    .filter((record) => managementOf(record) && shuts(record))
    .flatMap((record) => findAll(record, 'managedCause'));
  return {
    publishedAt,
    informationStatus: textIn(childOf(situation, 'headerInformation'), 'informationStatus') ?? 'real',
    isShoulderDriven: records.some((record) => OPENS_SHOULDER.includes(managementOf(record) ?? '')),
    causesOfClosures: new Set(
      causes.flatMap((cause) => cause.attributes.id ?? childOf(cause, 'objectReference')?.attributes.id ?? []),
    ),
  };
}

function whyNotInForce(record: Element, { informationStatus }: Situation): string | undefined {
  if (informationStatus !== 'real') return `Its informationStatus is ${quote(informationStatus)}, not real.`;
  const flags = textsIn(findAll(record, 'lifeCycleManagement').at(0), 'cancel', 'end');
  if (flags.includes('true') || flags.includes('1')) return 'It has ended or been cancelled.';
  const found = Object.entries(NOT_IN_FORCE).find(([name, values]) => values.includes(textIn(record, name) ?? ''));
  return found && `Its ${found[0]} is ${found[1][0]}, so it binds no traffic.`;
}

const isReason = (outcome: unknown): outcome is string => typeof outcome === 'string';
const applied = <Part extends object>(parts: (Part | string)[]): Part[] =>
  parts.filter((part): part is Part => !isReason(part));

function readRecord(record: Element, situation: Situation): Outcome[] {
  const notInForce = whyNotInForce(record, situation);
  if (notInForce) return [notInForce];
  if (shuts(record) && !managementOf(record) && situation.causesOfClosures.has(record.attributes.id)) {
    return ['Another record of its situation gives the closure that it causes.'];
  }
  const effects = effectsOf(record);
  if (effects.every(isReason)) return effects;
  const onlyRestricts = applied(effects).every((effect) => Object.keys(effect).some((field) => field !== 'vehicles'));
  const places = placesOf(record, {
    isTwoWay: isForWholeRoad(record),
    bindsOnShoulder: onlyRestricts && situation.isShoulderDriven,
  });
  if (places.every(isReason)) return [...new Set(places)];
  const spans = spansOf(record, situation.publishedAt);
  if (spans.length === 0) return ['Its periods leave no time at which it is in force.'];
  if (
    managementOf(record) === 'overnightClosures' &&
    spans.some((span) => !span.schedule && endOf(span) - startOf(span) > MS_PER_DAY)
  ) {
    return ['It shuts the road overnight, and does not give the hours.'];
  }
  checkRecordCount(spans.length * places.length * effects.length);
  const reason = reasonOf(
    textIn(childOf(record, 'generalPublicComment'), 'value') ?? textIn(childOf(record, 'cause'), 'value', 'causeType'),
  );
  const closures = spans.flatMap((span) =>
    applied(places).flatMap((place) => applied(effects).map((effect) => ({ ...place, ...span, reason, ...effect }))),
  );
  return [...closures, ...new Set([...effects, ...places].filter(isReason))];
}

/** The publications in a document, which may be wrapped in a message container or a SOAP envelope. */
export function publicationsIn(root: Element): Element[] {
  const payloads = PAYLOADS.includes(root.name) ? [root] : findAll(root, ...PAYLOADS);
  return payloads.filter(
    (payload) => payload.attributes.type?.endsWith('Publication') || childOf(payload, 'publicationTime', 'situation'),
  );
}

export function readDatex(publications: Element[]): FeedRecord[] {
  const types = publications.map(({ attributes }) => localName(attributes.type ?? 'SituationPublication'));
  if (!types.includes('SituationPublication')) {
    throw invalid(`The file is a DATEX II ${quote(types[0])}. Give a SituationPublication.`);
  }
  const records = publications.flatMap((publication) => {
    const publishedAt = childText(publication, 'publicationTime');
    return childrenOf(publication, 'situation').flatMap((element) => {
      const situation = situationOf(element, publishedAt);
      return childrenOf(element, 'situationRecord').map((record) => ({ record, situation }));
    });
  });
  return readRecords(records, ({ record, situation }, number) => ({
    id: textOf(record.attributes.id),
    where: `record ${number}`,
    read: () => readRecord(record, situation),
  }));
}
