import type { VNode } from 'preact';
import type { RunResult } from '../../run/record/run-events.ts';
import { shown } from '../ui/figure-table.tsx';

interface Props {
  readonly contest: NonNullable<RunResult['contest']>;
  playFrom?(ms: number): void;
}

const KINDS = { search: 'search', race: 'speed run' };

/** Every departure from the start, as the judge would list them. */
export function ContestRuns({ contest: { attempts = [], counted }, playFrom }: Props): VNode {
  return (
    <table class="figures runs">
      <thead>
        <tr>
          <td />
          <th>From, s</th>
          <th>Time, s</th>
          <th>Score</th>
        </tr>
      </thead>
      <tbody>
        {attempts.map(({ kind, startSeconds, seconds, score }, index) => (
          <tr key={index} class={index === counted ? 'better' : ''}>
            <th scope="row">
              <button
                type="button"
                title="Watch this run"
                disabled={!playFrom}
                onClick={() => playFrom?.(1000 * startSeconds)}
              >
                {index + 1}. {KINDS[kind]}
              </button>
              {index === counted && <small class="better">counted</small>}
            </th>
            <td>{startSeconds.toFixed(1)}</td>
            <td>{shown(seconds?.toFixed(3))}</td>
            <td>{shown(score?.toFixed(3))}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
