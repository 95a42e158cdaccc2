import type { z } from 'zod';
import type { Route, SnappedPoint } from '../queries/responses.js';
import type { matchRequest } from './request.js';

export type MatchRequest = z.input<typeof matchRequest>;

/** One unbroken drive of a trace that breaks. */
export interface MatchPart extends Route {
  confidence: number;
  /** Indexes of the request's points. */
  firstPoint: number;
  lastPoint: number;
}

export interface Match extends Route {
  /** From 0 to 1: how well the roads explain the trace. */
  confidence: number;
  /** For each point of the request, its place on the route, or `null` if it was left out. */
  fixes: (SnappedPoint | null)[];
  /** Present when the trace breaks. */
  parts?: MatchPart[];
}
