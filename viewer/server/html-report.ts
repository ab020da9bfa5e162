import { gzipSync } from 'node:zlib';
import { isPass, type MazeResult, type RegressReport, type Summary } from '../../hil/regress/maze-result.ts';
import type { ReportData, ReportRow } from '../page-data.ts';
import { pageHtml } from './page-html.ts';

/** One file that needs nothing else: the summary, plots, a table, and the replay of each result that has `events`. */
export async function renderHtmlReport({ results, summary }: RegressReport): Promise<string> {
  const folder = commonFolder(results.map(({ maze }) => maze));
  return pageHtml({
    view: 'report',
    conditions: [...conditionsOf(results), folder && `in ${folder}`].filter(Boolean).join(' · '),
    summary: headlines(summary),
    rows: results.map((result) => rowOf({ ...result, maze: result.maze.slice(folder.length) })),
  });
}

/** With its closing separator, or empty. */
function commonFolder(paths: readonly string[]): string {
  const [first = ''] = paths;
  const folders = Array.from(first.matchAll(/[\\/]/g), ({ index }) => first.slice(0, index + 1));
  return folders.findLast((folder) => paths.every((path) => path.startsWith(folder))) ?? '';
}

function conditionsOf(results: readonly MazeResult[]): (string | false | undefined)[] {
  const header = results.map(({ events }) => events?.[0]).find((event) => event?.type === 'header');
  if (!header) return [];
  const { strategy, objective, profile, rules, wary } = header.settings;
  const always = [`strategy ${strategy}`, `objective ${objective}`, `profile ${profile.name}`];
  return [...always, rules && `rules ${rules}`, wary && 'wary'];
}

function headlines({ mean, baseline, ...counts }: Summary): ReportData['summary'] {
  const all = [
    { label: 'mazes', value: counts.mazes },
    { label: 'solved', value: counts.solved },
    { label: 'proven best', value: counts.proven },
    { label: 'unreachable', value: counts.unreachable || undefined },
    { label: 'failed', value: counts.failed, isBad: counts.failed > 0 },
    { label: 'unreadable', value: counts.badInput || undefined, isBad: true },
    { label: 'mean search moves', value: mean ? Number(mean.searchMoves.toFixed(1)) : undefined },
    { label: 'mean speed run, s', value: mean?.routeSeconds },
    { label: 'mean score', value: mean?.score },
    { label: 'got better', value: baseline?.better },
    { label: 'got worse', value: baseline?.worse, isBad: baseline?.worse !== 0 },
  ];
  return all.flatMap(({ value, ...rest }) => (value === undefined ? [] : [{ ...rest, value }]));
}

function rowOf(result: MazeResult): ReportRow {
  const { maze, status, message, search, route, contest, mms, baseline, events } = result;
  const wasRun = status !== 'bad-input';
  const lines = events?.map((event) => JSON.stringify(event)).join('\n');
  return {
    maze,
    status,
    passed: isPass(status),
    proven: search.proven,
    searchMoves: wasRun ? search.moves : null,
    searchSeconds: wasRun ? search.seconds : null,
    routeMoves: route.cells.length > 0 ? route.cells.length - 1 : null,
    routeSeconds: route.seconds,
    score: contest?.score ?? mms?.score ?? null,
    notes: [...(message ? [message] : []), ...(baseline?.differences ?? [])],
    change: baseline?.change,
    before: baseline?.before,
    // Each is packed alone, so that opening one replay does not unpack them all.
    record: events?.[0]?.type === 'header' && lines ? gzipSync(lines).toString('base64') : undefined,
  };
}
