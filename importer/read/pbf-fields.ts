// Field numbers of fileformat.proto and osmformat.proto.

export const BLOB_HEADER = { type: 1, dataSize: 3 };
export const BLOB = { raw: 1, rawSize: 2, zlib: 3, lz4: 6 };
export const HEADER = { requiredFeature: 4, timestamp: 32 };
export const BLOCK = { strings: 1, group: 2, granularity: 17, latOffset: 19, lonOffset: 20 };
export const STRING = 1;
export const GROUP = { node: 1, denseNodes: 2, way: 3, relation: 4 };
export const OBJECT = { id: 1, keys: 2, values: 3, info: 4 };
export const INFO_VERSION = 1;
export const NODE = { lat: 8, lon: 9 };
export const DENSE = { ids: 1, info: 5, lats: 8, lons: 9, tags: 10 };
export const WAY = { nodes: 8, lats: 9, lons: 10 };
export const RELATION = { roles: 8, ids: 9, types: 10 };
export const LAST_OBJECT_FIELD = 10;
