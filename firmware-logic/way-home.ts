import type { Integers } from './integers.ts';
import { BACK, type Heading, turnBetween } from './maze/compass.ts';
import { UNKNOWN_IS_WALL } from './maze/wall-map.ts';
import type { Route } from './planner/route.ts';
import { type Flood, NOWHERE, UNREACHED } from './search/flood.ts';
import type { MouseState } from './state.ts';
import { workspaceOf } from './workspace.ts';

/** The way back to the start through openings that the mouse has seen. */
export class WayHome {
  private readonly state: MouseState;
  private readonly flood: Flood;
  private floodedCell = NOWHERE;
  private floodedRevision = 0;

  constructor(state: MouseState) {
    this.state = state;
    this.flood = workspaceOf(state).newFlood();
  }

  next(): Heading | typeof NOWHERE {
    return this.towards(this.state.start.cells[0]);
  }

  /**
   * The way to drive through those openings of a route that have only been seen, or `NOWHERE` if there are none.
   * It takes them from the goal backwards, which is mostly the way home anyway.
   */
  nextToTryOut(route: Route<Integers>): Heading | typeof NOWHERE {
    const state = this.state;
    for (let index = route.cellCount - 1; index > 0; index--) {
      const cell = route.cells[index];
      const heading = state.map.headingTo(cell, route.cells[index - 1]);
      if (state.driven.canPass(cell, heading, UNKNOWN_IS_WALL)) continue;
      return cell === state.cell ? heading : this.towards(cell);
    }
    return NOWHERE;
  }

  /** The time that the way home takes at search speed. */
  estimateMs(): number {
    const state = this.state;
    let heading = this.next();
    if (this.flood.distances[state.cell] === UNREACHED) return 0;
    let ms = 0;
    for (
      let cell = state.cell, facing = state.heading;
      heading !== NOWHERE;
      heading = this.flood.downhill(cell, facing)
    ) {
      // Stopping to face an opening takes no longer than turning back does.
      const stops = heading !== facing && state.doubtsOpening(cell, heading);
      ms += state.times.searchMoveMs[stops ? BACK : turnBetween(facing, heading)];
      cell = state.map.neighbour(cell, heading);
      facing = heading;
    }
    return ms;
  }

  private towards(target: number): Heading | typeof NOWHERE {
    if (target !== this.floodedCell || this.state.mapRevision !== this.floodedRevision) {
      this.flood.fillFrom(target, UNKNOWN_IS_WALL);
      this.floodedCell = target;
      this.floodedRevision = this.state.mapRevision;
    }
    return this.flood.downhill(this.state.cell, this.state.heading);
  }
}
