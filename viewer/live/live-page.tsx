import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { RunEvent, RunResult } from '../../run/record/run-events.ts';
import { Playhead } from '../explore/playhead.ts';
import { Replay } from '../explore/replay.tsx';
import { RunWorkspace } from '../explore/run-workspace.tsx';
import { LIVE_PATH } from '../page-data.ts';
import { useFrames } from '../ui/playback.ts';
import { Problem, TopBar, Workspace } from '../ui/shell.tsx';

/** A step is reported when it is done, so the picture trails the mouse by a step, but by no more than this. */
const MAX_LAG_MS = 400;

const LOST =
  'The page has lost the program that drives the mouse, and cannot stop it. Use Ctrl+C there, or the mouse’s switch.';

/** Follows `drive --view`. When the run ends, it becomes its replay. */
export function LivePage(): VNode {
  const socket = useMemo(() => new WebSocket(`ws://${location.host}${LIVE_PATH}`), []);
  const [link, setLink] = useState<'connecting' | 'open' | 'stopping' | 'closed'>('connecting');
  const [playheads, setPlayheads] = useState<[Playhead]>();
  // A run that cannot connect ends without having begun.
  const [result, setResult] = useState<RunResult>();
  const [, redraw] = useState({});
  const playhead = playheads?.[0];

  useLayoutEffect(() => {
    let current: Playhead | undefined;
    socket.onopen = () => setLink('open');
    socket.onclose = () => {
      if (!current?.timeline.result) current?.seek(current.timeline.clockMs);
      setLink('closed');
    };
    socket.onmessage = ({ data }) => {
      for (const event of JSON.parse(data) as RunEvent[]) {
        if (event.type === 'end') setResult(event.result);
        if (event.type === 'header') {
          current = new Playhead([event]);
          setPlayheads([current]);
        } else current?.timeline.add(event);
      }
    };
  }, []);
  useFrames(
    playhead !== undefined && !result && link !== 'closed',
    (elapsedMs) => {
      playhead?.seek(Math.max(playhead.ms + elapsedMs, playhead.timeline.clockMs - MAX_LAG_MS));
      redraw({});
    },
    [playhead],
  );

  const canStop = link === 'open' || link === 'stopping';
  const stop = (): void => {
    if (!canStop) return;
    socket.send('stop');
    setLink('stopping');
  };
  // Unlike the other shortcuts, these work whatever has the focus.
  useLayoutEffect(() => {
    if (result) return;
    const listener = (event: KeyboardEvent): void => {
      if (event.key !== ' ' && event.key !== 'Escape') return;
      event.preventDefault();
      stop();
    };
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, [result, link]);

  const stopBar = (
    <div class="stop-bar">
      <Problem>{result?.message ?? (link === 'closed' && LOST)}</Problem>
      <button type="button" class="stop" disabled={!canStop} onPointerDown={stop} onClick={stop}>
        {link === 'stopping' ? 'Stopping…' : 'Stop'} <small>Space or Esc</small>
      </button>
    </div>
  );
  const state =
    result?.status ?? (link === 'closed' ? 'connection lost' : playhead ? 'driving' : 'connecting');
  return (
    <>
      <TopBar subject="Live run" note={state} />
      {playheads && result && <Replay playheads={playheads} isOver />}
      {playheads && !result && <RunWorkspace playheads={playheads}>{stopBar}</RunWorkspace>}
      {!playheads && (
        <Workspace panel={null}>
          <p class="waiting">{link !== 'closed' && 'Waiting for the mouse…'}</p>
          {stopBar}
        </Workspace>
      )}
    </>
  );
}
