import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { Section } from '../ui/controls.tsx';
import type { LogLine } from './timeline.ts';
import { countUntil } from './track.ts';

/** Every line of the log with its step. It scrolls by itself to the latest line at the moment on show. */
export function RunLog({ log, ms }: { readonly log: readonly LogLine[]; readonly ms: number }): VNode {
  const list = useRef<HTMLOListElement>(null);
  const count = countUntil(log, ms);
  // A program can print a hundred thousand lines, which must not be rendered again for each frame.
  const lines = useMemo(
    () => (
      <ol class="log" ref={list}>
        {log.map(({ step, text }, index) => (
          <li key={index} value={step}>
            {text}
          </li>
        ))}
      </ol>
    ),
    [log, log.length],
  );
  useLayoutEffect(() => {
    const latest = list.current?.children[count - 1] as HTMLElement | undefined;
    list.current?.scrollTo(
      0,
      latest ? latest.offsetTop + latest.offsetHeight - list.current.clientHeight : 0,
    );
    latest?.setAttribute('aria-current', 'step');
    return () => latest?.removeAttribute('aria-current');
  }, [log, count]);
  return <Section title="Log, by step">{lines}</Section>;
}
