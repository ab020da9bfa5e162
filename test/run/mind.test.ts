import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Flood, loadMaze, NOWHERE, runMaze, UNKNOWN_IS_OPEN, UNREACHED } from '../../index.ts';
import { bundledMazesFolder } from '../../mazes/node/maze-files.ts';
import { MindView } from '../../run/mind-view.ts';
import { parseRunRecord } from '../../run/record/run-record.ts';

const maze = loadMaze(join(bundledMazesFolder(), 'demo.txt'));

/** Goes to the goal, back and to the goal again, which takes it through known cells, and leaves the rest to the kit. */
function shuttle(show) {
  return (state) => {
    const flood = new Flood(state.map);
    const targets = [state.goal, state.start, state.goal];
    return {
      next() {
        if (targets[0]?.has(state.cell)) targets.shift();
        if (targets.length === 0) return NOWHERE;
        flood.fill(targets[0], UNKNOWN_IS_OPEN);
        return flood.downhill(state.cell, state.heading);
      },
      showMind: (mind) => show(mind, flood),
    };
  };
}

async function recorded(strategy) {
  const lines = [];
  const result = await runMaze(maze, { strategy, onEvent: (event) => lines.push(JSON.stringify(event)) });
  return { result, events: parseRunRecord(lines.join('\n'), 'record').events };
}

test('each move follows the mind that is shown before it, and leads downhill', async () => {
  const strategy = shuttle((mind, flood) => mind.flood(flood));
  const { result, events } = await recorded(strategy);
  expect(result).toEqual(await runMaze(maze, { strategy }));
  expect(events.some(({ type }) => type === 'dash')).toBe(true);
  const view = new MindView(maze.walls.cellCount);
  let cell = 0;
  let movesShown = 0;
  for (const event of events) {
    if (event.type === 'mind') view.apply(event);
    if (event.type === 'mind' && !view.note) expect(view.route[0]).toBe(cell);
    if (event.type !== 'move') continue;
    const from = cell;
    cell = maze.walls.cellAt(event.pose.x, event.pose.y);
    if (view.note) continue;
    expect(view.values[cell]).toBe(view.values[from] - 1);
    expect(view.target).toContain(view.route.at(-1));
    movesShown++;
  }
  expect(movesShown).toBeGreaterThan(result.search.moves / 2);
  expect(view).toMatchObject({ target: [0], route: [], note: expect.stringContaining('going home') });
  expect(view.values.every((value) => value === null)).toBe(true);
});

test('a strategy is not asked for its mind when nobody records', async () => {
  const strategy = shuttle(() => expect.unreachable());
  expect(await runMaze(maze, { strategy })).toMatchObject({ status: 'solved' });
  expect(await runMaze(maze, { strategy, onEvent() {}, minds: false })).toMatchObject({ status: 'solved' });
  expect((await recorded(strategy)).result).toMatchObject({ status: 'strategy-error' });
});

test('what is no cell or no number is left out of the record', async () => {
  const { events } = await recorded(
    shuttle((mind) => {
      mind.target(NOWHERE);
      mind.route([0, 0.5, 16, 256, 17, 18], 5);
      mind.values([UNREACHED, 1.5, Number.NaN, -2, 7]);
    }),
  );
  const [first, second] = events.filter(({ type }) => type === 'mind');
  expect(first).toMatchObject({ target: [], route: [0, 16, 17] });
  expect(JSON.stringify([first.values, second.values])).toBe('[[[1,1.5],[3,-2,7]],[]]');
});
