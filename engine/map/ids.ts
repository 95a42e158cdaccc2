/** A plain number may be given as any kind of id, but one kind never passes for another. */
type Id<Kind extends string> = number & { readonly kind?: Kind };

/** A place where roads meet or end, or where a barrier or a signal stands. */
export type Junction = Id<'junction'>;
/** The stretch of one OSM way between two junctions. */
export type Road = Id<'road'>;
/** A road in one direction: `2 * road` along the way's own order, `2 * road + 1` against it. */
export type Edge = Id<'edge'>;
/** A vertex of the turn graph, numbered by its rank in the hierarchy: an edge, or a via-way restriction's copy of one. */
export type Vertex = Id<'vertex'>;
/** An arc of the turn graph: a move from the end of one vertex onto another. */
export type Turn = Id<'turn'>;

export const NONE = -1;

/** An Int32Array that holds one kind of id. */
export interface Ids<T extends number> extends Int32Array {
  [index: number]: T;
}

export const roadOf = (edge: Edge): Road => edge >> 1;
export const isBackward = (edge: Edge): boolean => (edge & 1) === 1;
export const reverseOf = (edge: Edge): Edge => edge ^ 1;
export const forwardEdge = (road: Road): Edge => road << 1;
