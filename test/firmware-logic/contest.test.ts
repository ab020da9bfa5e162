import { expect, test } from 'vitest';
import { NORTH, SOUTH } from '../../firmware-logic/maze/compass.ts';
import { PROFILES } from '../../hal/profile/presets/index.ts';
import { runMaze } from '../../hil/run-maze.ts';
import { parseMaze } from '../../mazes/formats/index.ts';
import { CONTEST_RULES, Scorecard } from '../../run/contest.ts';
import { testMazes } from '../support/mazes.ts';

const column = parseMaze(`
  o---o
  | G |
  o   o
  |   |
  o   o
  | S |
  o---o`);

test('under APEC rules a 20 s run after 240 s scores 26', () => {
  const scorecard = new Scorecard(CONTEST_RULES.get('apec-2009'));
  scorecard.leftStart(240_000);
  scorecard.enteredGoal(260_000);
  expect(scorecard.score).toBe(26);
});

test('the score is the fastest run, and the mouse waits at the start before it', async () => {
  const { maze } = testMazes()[0];
  const free = await runMaze(maze);
  const { contest, route, search } = await runMaze(maze, { rules: 'ukmars-2019' });
  expect(contest).toEqual({ rules: 'ukmars-2019', runs: 2, score: route.seconds });
  expect(search.seconds).toBeCloseTo(free.search.seconds + 2, 3);
});

test('a slow mouse cuts its search short, and still makes its speed run in time', async () => {
  let cutShort = 0;
  for (const { maze } of testMazes()) {
    for (const speedMmPerS of [70, 90, 120]) {
      const search = { speedMmPerS, turnSpeedMmPerS: speedMmPerS, accelerationMmPerS2: 2000 };
      const profile = { ...PROFILES.ukmarsbot, search };
      const free = await runMaze(maze, { profile });
      const timed = await runMaze(maze, { profile, rules: 'ukmars-2019' });
      if (timed.status !== 'solved') {
        expect(timed.status).toBe('out-of-time');
        expect(free.search.seconds + free.route.seconds).toBeGreaterThan(598);
      } else if (timed.search.moves < free.search.moves) {
        cutShort++;
        expect(timed.search.seconds + timed.route.seconds).toBeLessThanOrEqual(600);
        expect(timed.contest.score).toBe(timed.route.seconds);
      }
    }
  }
  expect(cutShort).toBeGreaterThan(0);
});

function shuttle(turnsAtCell) {
  return (mouse) => ({
    next: () => (mouse.cell === 0 || (mouse.cell < turnsAtCell && mouse.heading === NORTH) ? NORTH : SOUTH),
  });
}

test('keeps its last run for the speed run', async () => {
  const { status, contest } = await runMaze(column, { rules: 'ukmars-2019', createStrategy: shuttle(2) });
  expect([status, contest.runs]).toEqual(['solved', 5]);
});

test('has no score when its runs are used up short of the goal', async () => {
  const { status, contest } = await runMaze(column, { rules: 'ukmars-2019', createStrategy: shuttle(1) });
  expect([status, contest.runs, contest.score]).toEqual(['out-of-time', 5, null]);
});
