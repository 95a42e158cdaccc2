import type { Route } from '../queries/responses.js';

export type MatchRequest = object;
export type Match = Route;
