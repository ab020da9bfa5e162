import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { Replay } from '../explore/replay.tsx';
import { type OpenRecord, openRecord } from '../files/open-record.ts';
import type { ReportData, ReportRow } from '../page-data.ts';
import { IconButton } from '../ui/controls.tsx';
import { shown } from '../ui/figure-table.tsx';
import { useKeys } from '../ui/keys.ts';
import { Problem, TopBar, useHash } from '../ui/shell.tsx';
import { ChangePlot, Histogram } from './report-plots.tsx';
import { ReportTable } from './report-table.tsx';

const PLOTTED = [
  { figure: 'searchMoves', title: 'search moves' },
  { figure: 'routeSeconds', title: 'speed-run seconds' },
] as const;

/** The page of `regress --html`. A row's number after the `#` opens its replay. */
export function ReportPage({ data: { conditions, summary, rows } }: { readonly data: ReportData }): VNode {
  const hash = useHash();
  const row = /^\d+$/.test(hash) ? rows[Number(hash)] : undefined;
  const close = (): void => location.assign('#all');
  useKeys({ Escape: row && close });
  // It stays on the page under a replay, which keeps its order and its scroll position.
  const overview = useMemo(
    () => (
      <>
        <ul class="summary">
          {summary.map(({ label, value, isBad }) => (
            <li key={label} class={`card ${isBad ? 'bad' : ''}`}>
              <b>{shown(value)}</b> {label}
            </li>
          ))}
        </ul>
        <div class="plots">
          {PLOTTED.map((plotted) => (
            <Histogram key={plotted.figure} rows={rows} {...plotted} />
          ))}
          {PLOTTED.map((plotted) => (
            <ChangePlot key={plotted.title} rows={rows} {...plotted} />
          ))}
        </div>
        <ReportTable rows={rows} />
      </>
    ),
    [],
  );
  return (
    <>
      <TopBar subject={row?.maze ?? 'Regression report'} note={row ? row.notes.join('; ') : conditions}>
        {row && <IconButton spelled icon="back" label="Report" keys="Esc" onClick={close} />}
      </TopBar>
      <div class="layers">
        <div class="report" inert={row !== undefined}>
          {overview}
        </div>
        {row && <RowReplay key={hash} row={row} />}
      </div>
    </>
  );
}

async function unpack({ maze, record }: ReportRow): Promise<OpenRecord> {
  if (!record) throw new Error('This report has no record of that run.');
  const packed = await fetch(`data:application/gzip;base64,${record}`);
  const text = await new Response(packed.body?.pipeThrough(new DecompressionStream('gzip'))).text();
  return openRecord(text, maze);
}

function RowReplay({ row }: { readonly row: ReportRow }): VNode {
  const [opened, setOpened] = useState<OpenRecord>();
  const [problem, setProblem] = useState('');
  useEffect(() => {
    unpack(row).then(setOpened, (error: Error) => setProblem(error.message));
  }, [row]);
  if (opened) return <Replay playheads={opened.playheads} />;
  return (
    <div class="waiting">
      <Problem>{problem}</Problem>
    </div>
  );
}
