import { basename } from 'node:path';
import { z } from 'zod';
import { MEBIBYTE, readText } from '../../host/files.ts';
import { jsonKind, writeWhole } from '../../host/outputs.ts';
import { StoredJson } from '../../host/stored-json.ts';
import { settingsOf } from '../../run/driver.ts';
import { statusSchema } from '../../run/record/run-record.ts';
import { type Comparison, isPass, type MazeFigures, type MazeResult } from './maze-result.ts';
import type { FileOptions } from './run-file.ts';

const FORMAT = 'micromouse-baseline';
const VERSION = 1;
const MAX_BASELINE_BYTES = 32 * MEBIBYTE;

export const BASELINE_FILE = jsonKind('a baseline', FORMAT);

export interface Baseline {
  /** What the results were made under, apart from the strategy, which is what a baseline is there to judge. */
  readonly conditions: string;
  /** By content id. The name is for people who read the file. */
  readonly mazes: Readonly<Record<string, MazeFigures & { readonly name: string }>>;
}

const count = z.int().min(0);
const baselineSchema: z.ZodType<Baseline> = z.object({
  version: z.literal(VERSION),
  conditions: z.string(),
  mazes: z.record(
    z.string(),
    z.object({
      name: z.string(),
      status: statusSchema,
      proven: z.boolean(),
      searchMoves: count,
      searchTurns: count,
      routeMoves: count.nullable(),
      routeSeconds: z.number().nullable(),
      mmsScore: z.number().optional(),
    }),
  ),
});

export function conditionsOf(options: FileOptions): string {
  const { objective, profile, rules } = settingsOf(options);
  const { hal, misreads, seed = 1, wary } = options;
  return [
    `objective ${objective}`,
    `profile ${profile.name}`,
    rules && `rules ${rules}`,
    hal === 'avr' && `hal avr, seed ${seed}`,
    misreads ? `misreads ${misreads}, seed ${seed}` : wary && 'wary',
  ]
    .filter(Boolean)
    .join(', ');
}

export function loadBaseline(path: string): Baseline {
  const stored = new StoredJson(readText(path, MAX_BASELINE_BYTES), path);
  return stored.requireFormat(FORMAT, VERSION).validate(baselineSchema);
}

/** One maze a line, in order of name, so that a change reads well in a diff. */
export function saveBaseline(path: string, { conditions, mazes }: Baseline): void {
  const lines = Object.entries(mazes)
    .sort(([aId, a], [bId, b]) => (a.name + aId < b.name + bId ? -1 : 1))
    .map(([id, figures]) => `${JSON.stringify(id)}: ${JSON.stringify(figures)}`);
  const head = `"format": "${FORMAT}", "version": ${VERSION}, "conditions": ${JSON.stringify(conditions)}`;
  writeWhole(path, `{${head}, "mazes": {\n${lines.join(',\n')}\n}}\n`);
}

/** Mazes that were not run keep their entries, so a shard or a subset loses nothing, unless the conditions differ. */
export function updatedBaseline(
  old: Baseline | undefined,
  results: readonly MazeResult[],
  conditions: string,
): Baseline {
  const mazes = old?.conditions === conditions ? { ...old.mazes } : {};
  for (const result of results) {
    if (result.id) mazes[result.id] = { name: basename(result.maze), ...figuresOf(result) };
  }
  return { conditions, mazes };
}

export function withComparison(result: MazeResult, baseline: Baseline, options: FileOptions): MazeResult {
  if (!result.id) return result;
  if (!Object.hasOwn(baseline.mazes, result.id))
    return { ...result, baseline: { change: 'new', differences: [] } };
  const { name: _, ...before } = baseline.mazes[result.id];
  const routeFigure = settingsOf(options).objective === 'cells' ? 'routeMoves' : 'routeSeconds';
  return { ...result, baseline: { ...compare(before, figuresOf(result), routeFigure), before } };
}

function figuresOf({ status, search, route, mms }: MazeResult): MazeFigures {
  return {
    status: status as MazeFigures['status'],
    proven: search.proven,
    searchMoves: search.moves,
    searchTurns: search.turns,
    routeMoves: route.cells.length === 0 ? null : route.cells.length - 1,
    routeSeconds: route.seconds,
    ...(mms && { mmsScore: mms.score }),
  };
}

const LABELS = {
  routeMoves: 'route moves',
  routeSeconds: 'route seconds',
  searchMoves: 'search moves',
  searchTurns: 'search turns',
  mmsScore: 'mms score',
} as const;

/** A maze got worse if anything did. Turns count only between searches of equal length. */
function compare(
  before: MazeFigures,
  after: MazeFigures,
  routeFigure: 'routeMoves' | 'routeSeconds',
): Comparison {
  if (!isPass(before.status) && !isPass(after.status)) return { change: 'same', differences: [] };
  if (before.status !== after.status) {
    return {
      change: isPass(after.status) ? 'better' : 'worse',
      differences: [`${before.status} → ${after.status}`],
    };
  }
  const searchFigure = before.searchMoves === after.searchMoves ? 'searchTurns' : 'searchMoves';
  const isScored = before.mmsScore !== undefined && after.mmsScore !== undefined;
  const figures = [routeFigure, searchFigure, ...(isScored ? (['mmsScore'] as const) : [])] as const;
  const changed = figures.filter((figure) => before[figure] !== after[figure]);
  const differences = changed.map((figure) => `${LABELS[figure]} ${before[figure]} → ${after[figure]}`);
  if (before.proven !== after.proven) differences.push(after.proven ? 'now proven' : 'no longer proven');
  const isWorse =
    (before.proven && !after.proven) ||
    changed.some((figure) => (after[figure] ?? Infinity) > (before[figure] ?? Infinity));
  if (isWorse) return { change: 'worse', differences };
  return { change: differences.length > 0 ? 'better' : 'same', differences };
}
