import type { WallMap } from '../../firmware-logic/maze/wall-map.ts';
import { HEADINGS, openSides } from '../../mazes/sides.ts';

const UNSEEN = 0;
const FRONTIER = 1;
export const FINISHED = 2;

/** A solver's frontier and finished cells after any number of its expansions. */
export class Expansion {
  /** By cell: 0 unseen, 1 on the frontier, 2 finished. */
  readonly states: Uint8Array;
  finishedCount = 0;
  frontierCount = 0;
  private readonly walls: WallMap;
  private readonly order: Int32Array;

  constructor(walls: WallMap, order: Int32Array) {
    this.walls = walls;
    this.order = order;
    this.states = new Uint8Array(walls.cellCount);
  }

  seek(count: number): void {
    const { walls, order, states } = this;
    const wanted = Math.min(count, order.length);
    if (wanted < this.finishedCount) {
      states.fill(UNSEEN);
      this.finishedCount = this.frontierCount = 0;
    }
    while (this.finishedCount < wanted) {
      const cell = order[this.finishedCount++];
      if (states[cell] === FRONTIER) this.frontierCount--;
      states[cell] = FINISHED;
      const open = openSides(walls, cell);
      for (const heading of HEADINGS) {
        const next = walls.neighbour(cell, heading);
        if (((open >> heading) & 1) === 0 || states[next] !== UNSEEN) continue;
        states[next] = FRONTIER;
        this.frontierCount++;
      }
    }
  }
}
