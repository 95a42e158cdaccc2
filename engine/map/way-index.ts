import { IdIndex } from './id-index.js';
import { NONE, type Road } from './ids.js';

/** Finds roads by OSM way. The roads of one unbroken piece of a way have consecutive numbers. */
export class WayIndex {
  private readonly firstRoads: IdIndex;

  constructor(private readonly roadWay: Float64Array) {
    const isFirst = (road: Road): boolean => road === 0 || roadWay[road] !== roadWay[road - 1];
    let count = 0;
    for (let road = 0; road < roadWay.length; road++) if (isFirst(road)) count++;
    this.firstRoads = IdIndex.withRoomFor(count);
    for (let road = 0; road < roadWay.length; road++) if (isFirst(road)) this.firstRoads.add(roadWay[road], 0, road);
  }

  roadsOf(way: number): Road[] {
    const { firstRoads, roadWay } = this;
    const roads: Road[] = [];
    for (let slot = firstRoads.firstSlot(way, 0); firstRoads.itemAt(slot) !== NONE; slot = firstRoads.nextSlot(slot)) {
      for (let road = firstRoads.itemAt(slot); roadWay[road] === way; road++) roads.push(road);
    }
    return roads;
  }
}
