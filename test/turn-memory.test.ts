import { expect, test } from 'vitest';
import { TurnMemory } from '../engine/directions/turn-memory.js';

test('a memory that has filled up keeps only the turns that recur', () => {
  const memory = new TurnMemory(10, 2);
  for (const turn of [0, 1]) memory.offer(turn, `at ${turn}`);
  expect([0, 1, 2].map((turn) => memory.get(turn))).toEqual(['at 0', 'at 1', undefined]);

  for (const turn of [2, 3, 4, 4, 4, 4]) memory.offer(turn, `at ${turn}`);
  expect([0, 2, 3, 4].map((turn) => memory.get(turn))).toEqual([undefined, undefined, undefined, 'at 4']);
});
