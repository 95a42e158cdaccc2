// Reads what a DATEX II record does to traffic.
import { quote } from '../../queries/validate.js';
import type { ClosureRequest } from '../schema.js';
import { selectionOf } from './datex-vehicles.js';
import { readLimit } from './field-values.js';
import type { Outcome } from './records.js';
import { numberOf } from './values.js';
import { childOf, childrenOf, childText, type Element, localName, textIn, textsIn } from './xml.js';

const SHUTS_ROAD = ['roadClosed', 'closedPermanentlyForTheWinter', 'overnightClosures', 'roadBlocked'];
const SHUTS_CARRIAGEWAY = ['carriagewayClosures', 'doNotUseSpecifiedLanesOrCarriageways', 'carriagewayBlocked'];
const LIMITS_SIZE = ['narrowLanes', 'heightRestrictionInOperation', 'weightRestrictionInOperation'];
const SPARES_LOCAL_TRAFFIC = ['throughTraffic', 'accessOnlyTraffic', 'residentsOnlyTraffic'];

export function managementOf(record: Element): string | undefined {
  return childText(record, 'roadOrCarriagewayOrLaneManagementType');
}

function measureOf(record: Element): string {
  const type = localName(record.attributes.type ?? record.name);
  return managementOf(record) ?? textIn(childOf(record, 'impact'), 'trafficConstrictionType') ?? type;
}

export function isForWholeRoad(record: Element): boolean {
  return SHUTS_ROAD.includes(measureOf(record));
}

export function shuts(record: Element): boolean {
  const impact = childOf(record, 'impact');
  if (Number(textIn(impact, 'numberOfOperationalLanes')) > 0) return false;
  if (isForWholeRoad(record) || SHUTS_CARRIAGEWAY.includes(measureOf(record))) return true;
  // A measure says itself what it closes. Works and events say it only by their impact.
  const isMeasure = childOf(record, 'complianceOption') !== undefined || managementOf(record) !== undefined;
  return !isMeasure && !textIn(impact, 'trafficConstrictionType') && Number(textIn(impact, 'capacityRemaining')) === 0;
}

const limitsSize = ({ maxHeight, maxWidth, maxWeight }: ClosureRequest): boolean =>
  (maxHeight ?? maxWidth ?? maxWeight) !== undefined;

function effectOn(selection: ClosureRequest, record: Element): Outcome[] {
  const speed = childText(record, 'temporarySpeedLimit');
  if (speed !== undefined) {
    if (limitsSize(selection)) return ['It limits the speed of vehicles above a size, which a closure cannot express.'];
    return [{ ...selection, speedKmh: numberOf('temporarySpeedLimit', speed) }];
  }
  if (limitsSize(selection))
    return isForWholeRoad(record) || shuts(record) || LIMITS_SIZE.includes(measureOf(record)) ? [selection] : [];
  if (!shuts(record)) return [];
  const traffic = textsIn(record, 'applicableForTrafficType');
  if (traffic.length === 0) return [selection];
  if (traffic.some((type) => SPARES_LOCAL_TRAFFIC.includes(type))) return [{ ...selection, localAccess: true }];
  return [`It is only for ${quote(traffic.join(', '))}, which a closure cannot express.`];
}

export function effectsOf(record: Element): Outcome[] {
  const selections = childrenOf(record, 'forVehiclesWithCharacteristicsOf').map(selectionOf);
  const effects = (selections.length > 0 ? selections : [{}]).flatMap((selection) =>
    typeof selection === 'string' ? selection : effectOn(selection, record),
  );
  const width = textIn(childOf(record, 'impact'), 'residualRoadWidth');
  // Publishers write 0 for a width that they do not know.
  if (width && Number(width) !== 0 && !shuts(record)) effects.unshift({ maxWidth: readLimit('width', width) });
  if (effects.length > 0) return effects;
  const isLaneClosure =
    measureOf(record) === 'laneClosures' || isForWholeRoad(record) || SHUTS_CARRIAGEWAY.includes(measureOf(record));
  if (isLaneClosure) return ['It closes lanes, and a lane closure does not shut the road.'];
  return [`It is ${quote(measureOf(record))}, which neither shuts the road nor sets a limit.`];
}
