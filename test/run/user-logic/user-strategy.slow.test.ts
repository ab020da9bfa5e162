import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { assertNoRegression, loadMaze, NOWHERE, regress, runMaze, STRATEGIES } from '../../../index.ts';
import { bundledMazesFolder } from '../../../mazes/node/maze-files.ts';
import { settingsOf } from '../../../run/driver.ts';
import { measureAllocations } from '../../../run/user-logic/allocations.ts';
import { resolveLogic } from '../../../run/user-logic/user-logic.ts';
import { projectRoot, scratchFolder } from '../../support/cli.ts';

const example = join(projectRoot, 'examples/strategy.ts');
const practice = join(bundledMazesFolder(), 'practice-5x5.txt');
const maze = loadMaze(practice);

function saved(source, name = 'mine.ts', folder = scratchFolder()) {
  writeFileSync(join(folder, name), source);
  return join(folder, name);
}

/** A flood fill that does `statement` as it decides its third step. */
function strategyThat(statement) {
  return saved(`import { type Situation, STRATEGIES } from 'micromouse-kit';
    let steps = 0;
    export default (mouse: Situation) => {
      const flood = STRATEGIES.get('flood')!(mouse);
      return { next() { if (++steps === 3) { ${statement} } return flood.next(); } };
    };`);
}

async function run(strategy, { timeoutSeconds = 100, ...options } = {}) {
  return runMaze(maze, { strategy, timeoutSeconds, ...options });
}

test('the example proves the shortest route', async () => {
  const { summary } = await assertNoRegression([practice, join(bundledMazesFolder(), 'demo.txt')], {
    strategy: example,
    objective: 'cells',
  });
  expect(summary.proven).toBe(summary.mazes);
});

test.for([undefined, '{}', '{"type": "module"}'])(
  'a file works in a folder whose package.json is %s',
  async (manifest) => {
    const folder = scratchFolder();
    if (manifest) saved(manifest, 'package.json', folder);
    copyFileSync(example, join(folder, 'the search.ts'));
    const entry = saved(
      `\ufeffimport 'node:fs';\r\nexport { default } from './the search';\r\n`,
      'mine.ts',
      folder,
    );
    const { search } = await run(example);
    expect(await run(entry, { hal: 'serial' })).toMatchObject({
      status: 'solved',
      search: { path: search.path },
    });
  },
);

describe('a strategy fails its maze, with the cause and the step, if it', () => {
  test.for([
    ['throws', 'throw new RangeError("lost")', /threw RangeError: lost \(.*mine.ts:5:\d+\)/],
    ['floods its output', 'for (;;) console.log("x".repeat(1000))', /printed over 4 MiB/],
    ['exits', 'process.exit(0)', /called process.exit/],
    [
      'leaves a promise rejected',
      'Promise.reject(new Error("late"))',
      /failed with Error: late/,
      'strategy-error',
      /^step \d+/,
    ],
    ['returns no heading', 'return Promise.resolve(0)', /must return a heading/],
    ['hits a wall', 'return 3', /steered into a wall/, 'crashed'],
  ])(
    '%s',
    async ([, statement, cause, status = 'strategy-error', step = /^step 3, cell 0,2: the strategy /]) => {
      const result = await run(strategyThat(statement));
      expect(result).toMatchObject({
        status,
        message: expect.stringMatching(step),
      });
      expect(result.message).toMatch(cause);
    },
  );

  test('drives to and fro for ever', async () => {
    const result = await run(
      saved('export default (mouse) => ({ next: () => (mouse.cell === 0 ? 0 : 2) });'),
    );
    expect(result).toMatchObject({ status: 'move-limit', message: expect.stringMatching(/^step 801, /) });
  });

  test('loops for ever, and the next maze goes on', async () => {
    const strategy = strategyThat('while (mouse.course.height === mouse.course.width);');
    const mazes = [practice, join(bundledMazesFolder(), 'practice-10x5.txt')];
    expect((await regress(mazes, { strategy, timeoutSeconds: 2 })).results).toMatchObject([
      {
        status: 'strategy-error',
        message: expect.stringMatching(/^step 3, cell 0,2: .* no answer for 2 s/),
        search: { moves: 2 },
      },
      { status: 'solved' },
    ]);
  });
});

test("a run on the strategy's own thread gives the same record as one asked step by step, even if it breaks off", async () => {
  const strategy = saved(`import example from ${JSON.stringify(example)};
    export const params = { last: 1000 };
    export default (mouse, { last } = params) => {
      const inner = example(mouse);
      const next = () => {
        if (--last > 0) return inner.next();
        console.log('enough');
        throw new Error('lost');
      };
      return { ...inner, next };
    };`);
  const demo = loadMaze(join(bundledMazesFolder(), 'demo.txt'));
  for (const [params, status] of [
    [{}, 'solved'],
    [{ last: 350 }, 'strategy-error'],
  ]) {
    const records = [];
    for (const signal of [undefined, new AbortController().signal]) {
      const events = [];
      await runMaze(demo, {
        strategy,
        params,
        signal,
        timeoutSeconds: 100,
        onEvent: (event) => events.push(event),
      });
      records.push(events);
    }
    expect(records[0]).toEqual(records[1]);
    expect(records[0].at(-1).result.status).toBe(status);
    expect(records[0].map(({ type }) => type)).toEqual(expect.arrayContaining(['mind', 'dash']));
  }
});

test('a mouse can be stopped while its strategy loops for ever', async () => {
  const stop = new AbortController();
  const onEvent = ({ type, pose }) => type === 'move' && pose.y === 2 && setTimeout(() => stop.abort(), 50);
  const options = { hal: 'serial', signal: stop.signal, onEvent, timeoutSeconds: 1000 };
  expect(await run(strategyThat('for (;;);'), options)).toMatchObject({ status: 'stopped' });
});

test("each maze starts with fresh variables, and what is printed goes into the run's record", async () => {
  const strategy = strategyThat('console.log("at", steps); console.error("and on");');
  const { results } = await regress([practice, practice], { strategy, keepEvents: true });
  for (const { events } of results)
    expect(events.filter(({ type }) => type === 'log').map(({ text }) => text)).toEqual(['at 3', 'and on']);
});

test.for([
  ['export default () => {\n  next(: 1', /mine.ts:2:8: /],
  ['import "./missing.ts"', /Could not resolve ".\/missing.ts"/],
  ['export const mine = 1;', /the default export must be a function/],
  ['import { Floood } from "micromouse-kit"; export default Floood;', /does not export "Floood"/],
  ['print("hi")', /use --algo/, 'main.py'],
])('a file that holds %j is bad input', async ([source, message, name]) => {
  await expect(resolveLogic({ strategy: saved(source, name) })).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringMatching(message),
  });
});

test.for([
  ['the example allocates nothing', () => example, 0],
  ['a single object is caught', () => strategyThat('globalThis.kept = { steps };'), 1],
])('%s', async ([, file, allocatingCalls]) => {
  const strategy = file();
  const { script } = await resolveLogic({ strategy });
  const measured = await measureAllocations({
    paths: [practice],
    settings: settingsOf({}),
    script,
  });
  expect(measured.calls).toBeGreaterThan(10);
  expect(measured.allocatingCalls).toBe(allocatingCalls);
});

test('assertNoRegression passes on a baseline, and names each maze that a worse strategy loses', async () => {
  const baseline = join(scratchFolder(), 'baseline.json');
  await assertNoRegression(practice, { strategy: STRATEGIES.get('flood'), baseline, update: true });
  await assertNoRegression(practice, { strategy: 'flood', baseline });
  await expect(
    assertNoRegression(practice, { strategy: () => ({ next: () => NOWHERE }), baseline }),
  ).rejects.toThrow(/1 of 1 mazes failed or got worse\n.*practice-5x5.txt: solved → gave-up/);
});

test('a strategy and a program cannot both drive', async () => {
  await expect(resolveLogic({ strategy: 'flood', algo: 'x' })).rejects.toThrow('either --strategy or --algo');
});
