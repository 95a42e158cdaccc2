import type { MapInfo } from '../engine/map/format.js';

const SKIP_REASONS = {
  notForCars: 'ways not for motor vehicles (footways, cycleways, steps and the like)',
  noAccess: 'ways closed to cars, vans and trucks',
  notInUse: 'ways under construction, proposed or disused',
  areas: 'ways that outline an area',
  impassable: 'impassable ways',
  reversible: 'reversible one-way streets',
  repeatedWays: 'repeats and older versions of a way',
  outsideExtract: 'ways with no two consecutive nodes in the extract, or outside the clip',
  cutByExtract: 'ways cut by the edge of the extract or the clip (the parts inside are kept)',
  restrictionNotApplicable: 'turn restrictions for other vehicles, or of an unknown kind',
  restrictionMemberMissing: 'turn restrictions with a member that is missing or not a road',
  restrictionDisconnected: 'turn restrictions whose members do not connect in a drivable order',
  restrictionAmbiguous: 'turn restrictions that fit more than one turn',
  unreadConditions: 'ways, nodes and restrictions with a condition that could not be read (kept as text)',
};

export type SkipReason = keyof typeof SKIP_REASONS;

/** Counts what the import keeps and skips as it goes. */
export class Tally {
  readonly kept = { ways: 0, restrictions: 0, barriers: 0, signals: 0 };
  readonly skipped: Partial<Record<SkipReason, number>> = {};

  skip(reason: SkipReason, count = 1): void {
    this.skipped[reason] = (this.skipped[reason] ?? 0) + count;
  }
}

export interface ImportReport {
  /** The map file. */
  path: string;
  bytes: number;
  seconds: number;
  info: MapInfo;
  kept: Tally['kept'];
  skipped: { reason: SkipReason; count: number; description: string }[];
  notices: string[];
}

export function listSkipped({ skipped }: Tally): ImportReport['skipped'] {
  return (Object.entries(SKIP_REASONS) as [SkipReason, string][]).flatMap(([reason, description]) => {
    const count = skipped[reason];
    return count ? { reason, count, description } : [];
  });
}
