import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { RecordFacts } from '../explore/record-facts.tsx';
import { Replay } from '../explore/replay.tsx';
import { type OpenRecord, openRecord } from '../files/open-record.ts';
import { IconButton, type Parent } from '../ui/controls.tsx';
import { useKeys } from '../ui/keys.ts';
import { Problem, TopBar, useHash } from '../ui/shell.tsx';

interface Replayable {
  readonly title: string;
  readonly note?: string;
  /** The run record, gzipped, in base64. */
  readonly record?: string;
}

interface Props extends Parent {
  readonly subject: string;
  /** The run that the number after the `#` in the address stands for. */
  runAt(index: number): Replayable | undefined;
}

const KEY_HELP = { 'Back to the report': ['Esc'] };

/** A report, which stays on the page under a replay and so keeps its order and its scroll position. */
export function ReportFrame({ subject, runAt, children }: Props): VNode {
  const hash = useHash();
  const run = /^\d+$/.test(hash) ? runAt(Number(hash)) : undefined;
  const close = (): void => location.assign('#all');
  useKeys({ Escape: run && close }, run && KEY_HELP);
  return (
    <>
      <TopBar subject={run?.title ?? subject} note={run?.note}>
        {run && <IconButton spelled icon="back" label="Report" keys="Esc" onClick={close} />}
      </TopBar>
      <div class="layers">
        <div class="report" inert={run !== undefined}>
          {children}
        </div>
        {run && <PackedReplay key={hash} run={run} />}
      </div>
    </>
  );
}

async function unpack({ title, record }: Replayable): Promise<OpenRecord> {
  if (!record) throw new Error('This report has no record of that run.');
  const packed = await fetch(`data:application/gzip;base64,${record}`);
  const text = await new Response(packed.body?.pipeThrough(new DecompressionStream('gzip'))).text();
  return openRecord(text, title);
}

function PackedReplay({ run }: { readonly run: Replayable }): VNode {
  const [opened, setOpened] = useState<OpenRecord>();
  const [problem, setProblem] = useState('');
  useEffect(() => {
    unpack(run).then(setOpened, (error: Error) => setProblem(error.message));
  }, []);
  if (opened) {
    const { playheads } = opened;
    return <Replay playheads={playheads} controls={<RecordFacts timeline={playheads[0].timeline} />} />;
  }
  return (
    <div class="waiting">
      <Problem>{problem}</Problem>
    </div>
  );
}
