import type { TurnKind } from '../../firmware-logic/planner/lattice.ts';
import type { Placement } from '../canvas/pen.ts';
import type { Spot } from '../canvas/viewport.ts';

/**
 * A profile gives a turn's length but not its shape. It is drawn as a Bézier curve that clears the posts, with
 * handles of these lengths, in cells, at its entry and its exit.
 */
const TURN_HANDLES: Record<TurnKind, readonly [entry: number, exit: number]> = {
  spin90: [0, 0],
  spin180: [0, 0],
  curve90: [0.28, 0.28],
  long90: [0.62, 0.62],
  long180: [1.1, 1.1],
  in45: [0.38, 0.52],
  out45: [0.52, 0.38],
  in135: [0.95, 0.8],
  out135: [0.8, 0.95],
  diagonal90: [0.56, 0.56],
};

export function ahead({ x, y, angle }: Placement, cells: number): Placement {
  return { x: x + cells * Math.sin(angle), y: y + cells * Math.cos(angle), angle };
}

/** The places along a smooth turn, the last included and the first not. */
export function curve(from: Placement, to: Placement, kind: TurnKind, count: number): Placement[] {
  const [entry, exit] = TURN_HANDLES[kind];
  const handles = [from, ahead(from, entry), ahead(to, -exit), to];
  const weighted = (weights: readonly number[]): Spot => ({
    x: handles.reduce((sum, { x }, index) => sum + x * weights[index], 0),
    y: handles.reduce((sum, { y }, index) => sum + y * weights[index], 0),
  });
  return Array.from({ length: count }, (_, index) => {
    const done = (index + 1) / count;
    const left = 1 - done;
    const place = weighted([left ** 3, 3 * left ** 2 * done, 3 * left * done ** 2, done ** 3]);
    const slope = weighted([-(left ** 2), left * (left - 2 * done), done * (2 * left - done), done ** 2]);
    return { ...place, angle: Math.atan2(slope.x, slope.y) };
  });
}
