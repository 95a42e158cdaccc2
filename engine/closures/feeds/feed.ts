import type { ClosureRequest } from '../schema.js';

export type FeedFormat = 'geojson' | 'csv' | 'cifs' | 'wzdx' | 'datex';

/** One thing that a feed says, either as a closure or with the reason why it makes none. */
export type FeedRecord = {
  /** The feed's own id for it, if it has one. */
  id?: string;
  /** Where it is in the file, for people: "row 7", "feature 3". */
  where: string;
} & (
  | { closure: ClosureRequest }
  | {
      skipped: string;
      /** The record could not be read, as opposed to being read and closing nothing. */
      isUnreadable?: true;
    }
);

export interface Feed {
  format: FeedFormat;
  records: FeedRecord[];
}
