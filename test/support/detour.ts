import { draw } from './draw.js';

export const DIRECT = 'abncd';
export const DETOUR = 'abefcd';

const PICTURE = `
  a---b-p-n-q-c---d
      |       |
      |       |
      |       |
      e-------f`;

/** The way bnc has the given tags, and a longer legal way goes round it. */
export function drawWithDetour(tags, nodes = {}, options = {}) {
  return draw(PICTURE, { bnc: tags, 'ab cd befc': {} }, { nodes, ...options });
}

/** The directions in which a car passes through a way with these tags. */
export async function passes(tags, nodes) {
  const map = await drawWithDetour(tags, nodes);
  const [forward, backward] = ['ad', 'da'].map((stops) => map.path(stops, { optimize: 'distance' }).includes('n'));
  return [
    ['neither', 'backward'],
    ['forward', 'both'],
  ][Number(forward)][Number(backward)];
}
