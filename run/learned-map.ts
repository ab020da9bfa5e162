import { Knowledge } from '../firmware-logic/knowledge.ts';
import type { WallMap } from '../firmware-logic/maze/wall-map.ts';
import { motionTimes } from '../hal/profile/kinematics.ts';
import type { RunEvent, RunHeader } from './record/run-events.ts';
import { decodeWalls } from './record/wall-text.ts';

/** The walls that a run's observations add up to, event by event, whatever logic made the run. */
export class LearnedMap {
  private readonly knowledge: Knowledge;

  constructor({ course, settings: { objective, profile, resumed } }: RunHeader) {
    this.knowledge = new Knowledge(course, {
      objective,
      times: motionTimes(profile, 0),
      resumed: resumed && { ...resumed, map: decodeWalls(resumed.walls, course.width, course.height) },
    });
  }

  get map(): WallMap {
    return this.knowledge.map;
  }

  get reachedGoal(): boolean {
    return this.knowledge.reachedGoal;
  }

  apply(event: RunEvent): void {
    if (event.type === 'look') this.knowledge.saw(event.observation);
    else if (event.type === 'move') this.knowledge.moved(event.turn, event.observation);
    else if (event.type === 'park') this.knowledge.turn(event.turn);
  }
}
