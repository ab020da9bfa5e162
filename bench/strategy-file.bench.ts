import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import { packagePath } from '../host/files.ts';
import { printFigure } from './maze-measures.ts';
import { publicFolder } from './public-mazes.ts';

const ROUNDS = 3;
const KIT = new URL('../index.js', import.meta.url).href;
const STRATEGIES = {
  'the built-in flood': 'bench/strategies/flood.js',
  'the example': 'examples/strategy.ts',
  'constants in its inner loop': 'bench/strategies/constants.js',
  'classes of its own': 'bench/strategies/classes.js',
};

interface Measured {
  readonly cpuMs: number;
  readonly wallMs: number;
  readonly summary: string;
}

/** One fresh process, start-up included. Its CPU time is that of all its threads. */
function measure(strategyExpression: string): Measured {
  const program = `(async () => {
    const { regress } = await import(${JSON.stringify(KIT)});
    const { summary } = await regress(${JSON.stringify(publicFolder('classic'))}, { strategy: ${strategyExpression} });
    const { user, system } = process.cpuUsage();
    const times = { cpuMs: (user + system) / 1000, wallMs: performance.now() };
    console.log(JSON.stringify({ ...times, summary: JSON.stringify(summary) }));
  })()`;
  return JSON.parse(execFileSync(process.execPath, ['--eval', program], { encoding: 'utf8' }));
}

/** The same code as an ordinary module, which is what a built-in strategy is. */
function asModule(file: string): string {
  const outfile = join(import.meta.dirname, 'built-in-strategy.js');
  const alias = { 'micromouse-kit': KIT };
  buildSync({ entryPoints: [file], outfile, bundle: true, format: 'esm', alias, external: [KIT] });
  return pathToFileURL(outfile).href;
}

console.log('CPU time of regress over the classic mazes: a strategy file / the same code built in');
for (const [label, path] of Object.entries(STRATEGIES)) {
  const file = packagePath(path);
  const builtIn = `(await import(${JSON.stringify(asModule(file))})).default`;
  const rounds = Array.from({ length: ROUNDS }, () => [measure(builtIn), measure(JSON.stringify(file))]);
  if (rounds[0][0].summary !== rounds[0][1].summary) throw new Error(`${path} gives other results as a file`);
  const best = (side: number, time: 'cpuMs' | 'wallMs'): number =>
    Math.min(...rounds.map((round) => round[side][time]));
  const wall = (best(1, 'wallMs') / best(0, 'wallMs')).toFixed(2);
  const note = `of ${(best(0, 'cpuMs') / 1000).toFixed(1)} s; by the clock ${wall}; aim: at most 1.5`;
  printFigure(label, best(1, 'cpuMs') / best(0, 'cpuMs'), note);
}
