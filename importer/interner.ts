import { remember } from '../engine/remember.js';

/** Numbers distinct values by their JSON, so that each is stored once. */
export class Interner<Value> {
  readonly values: Value[] = [];
  private readonly indexByJson = new Map<string, number>();

  add(value: Value): number {
    return remember(this.indexByJson, JSON.stringify(value), () => this.values.push(value) - 1);
  }

  jsonTexts(): string[] {
    return [...this.indexByJson.keys()];
  }
}
