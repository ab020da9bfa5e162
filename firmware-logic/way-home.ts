import type { Knowledge } from './knowledge.ts';
import type { Heading } from './maze/compass.ts';
import { UNKNOWN_IS_WALL } from './maze/wall-map.ts';
import type { Route } from './planner/route.ts';
import { Flood, NOWHERE, UNREACHED } from './search/flood.ts';

/** The way back to the start through openings that the mouse has seen. */
export class WayHome {
  private readonly mouse: Knowledge;
  private readonly flood: Flood;
  private floodedCell = NOWHERE;
  private floodedRevision = 0;

  constructor(mouse: Knowledge) {
    this.mouse = mouse;
    this.flood = new Flood(mouse.map);
  }

  next(): Heading | typeof NOWHERE {
    return this.towards(this.mouse.start.cells[0]);
  }

  /**
   * The way to drive through those openings of a route that have only been seen, or `NOWHERE` if there are none.
   * It takes them from the goal backwards, which is mostly the way home anyway.
   */
  nextToTryOut(route: Route): Heading | typeof NOWHERE {
    const mouse = this.mouse;
    for (let index = route.cellCount - 1; index > 0; index--) {
      const cell = route.cells[index];
      const heading = mouse.map.headingTo(cell, route.cells[index - 1]);
      if (mouse.driven.canPass(cell, heading, UNKNOWN_IS_WALL)) continue;
      return cell === mouse.cell ? heading : this.towards(cell);
    }
    return NOWHERE;
  }

  /** The time that the way home takes at search speed. */
  estimateMs(): number {
    const mouse = this.mouse;
    let heading = this.next();
    if (this.flood.distances[mouse.cell] === UNREACHED) return 0;
    let ms = 0;
    for (
      let cell = mouse.cell, facing = mouse.heading;
      heading !== NOWHERE;
      heading = this.flood.downhill(cell, facing)
    ) {
      ms += mouse.times.searchMoveMs[(heading - facing) & 3];
      cell = mouse.map.neighbour(cell, heading);
      facing = heading;
    }
    return ms;
  }

  private towards(target: number): Heading | typeof NOWHERE {
    if (target !== this.floodedCell || this.mouse.mapRevision !== this.floodedRevision) {
      this.flood.fillFrom(target, UNKNOWN_IS_WALL);
      this.floodedCell = target;
      this.floodedRevision = this.mouse.mapRevision;
    }
    return this.flood.downhill(this.mouse.cell, this.mouse.heading);
  }
}
