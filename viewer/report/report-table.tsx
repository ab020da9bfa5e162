import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ReportRow } from '../page-data.ts';
import { shown } from '../ui/figure-table.tsx';

interface Column {
  readonly title: string;
  /** What it is sorted by. A column in which every row has null is left out. */
  value(row: ReportRow): string | number | null;
  cell?(row: ReportRow, index: number): VNode | string;
  readonly isText?: boolean;
}

const CHANGES = ['worse', 'new', 'better', 'same'];

function fixed(value: number | null, digits: number): string {
  return value?.toFixed(digits) ?? shown(null);
}

const COLUMNS: readonly Column[] = [
  { title: 'Maze', isText: true, value: ({ maze }) => maze, cell: mazeCell },
  {
    title: 'Status',
    isText: true,
    value: ({ passed, status }) => `${Number(passed)}${status}`,
    cell: ({ passed, status }) => <span class={`badge ${passed ? 'same' : 'worse'}`}>{status}</span>,
  },
  {
    title: 'Baseline',
    isText: true,
    value: ({ change }) => (change ? CHANGES.indexOf(change) : null),
    cell: ({ change }) => <span class={change && `badge ${change}`}>{change}</span>,
  },
  { title: 'Search moves', value: (row) => row.searchMoves },
  { title: 'Search, s', value: (row) => row.searchSeconds, cell: (row) => fixed(row.searchSeconds, 1) },
  { title: 'Route moves', value: (row) => row.routeMoves },
  { title: 'Speed run, s', value: (row) => row.routeSeconds, cell: (row) => fixed(row.routeSeconds, 3) },
  { title: 'Score', value: (row) => row.score },
  { title: 'Proven', value: ({ proven }) => (proven ? 'yes' : 'no') },
];

function mazeCell({ maze, notes, record }: ReportRow, index: number): VNode {
  return (
    <>
      {record ? <a href={`#${index}`}>{maze}</a> : maze}
      {notes.length > 0 && <small>{notes.join('; ')}</small>}
    </>
  );
}

const collator = new Intl.Collator('en', { numeric: true });

/** At first, what needs a look comes first. */
function urgency({ passed, change }: ReportRow): number {
  return Number(change === 'worse') + 2 * Number(!passed);
}

export function ReportTable({ rows }: { readonly rows: readonly ReportRow[] }): VNode {
  const [filter, setFilter] = useState('');
  const [order, setOrder] = useState<{ column?: Column; sign: number }>({ sign: 1 });
  const columns = COLUMNS.filter((column) => rows.some((row) => column.value(row) !== null));
  const compare = (first: ReportRow, second: ReportRow): number => {
    if (!order.column) return urgency(second) - urgency(first);
    const [a, b] = [order.column.value(first), order.column.value(second)];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return order.sign * (typeof a === 'number' ? a - Number(b) : collator.compare(a, String(b)));
  };
  const listed = [...rows.entries()]
    .filter(([, { maze, status, change = '' }]) =>
      `${maze} ${status} ${change}`.toLowerCase().includes(filter.trim().toLowerCase()),
    )
    .sort(([, a], [, b]) => compare(a, b));
  const direction = order.sign > 0 ? 'ascending' : 'descending';
  return (
    <section class="card">
      <header>
        <input
          type="search"
          aria-label="Filter"
          placeholder="Filter by name or status"
          value={filter}
          onInput={(event) => setFilter(event.currentTarget.value)}
        />
        <small>
          {listed.length} of {rows.length}. A row opens its replay.
        </small>
      </header>
      <div class="scroller">
        <table class="results">
          <thead>
            <tr>
              {columns.map((column) => (
                <th
                  key={column.title}
                  class={column.isText ? 'text' : ''}
                  aria-sort={column === order.column ? direction : undefined}
                >
                  <button
                    type="button"
                    onClick={() => setOrder({ column, sign: column === order.column ? -order.sign : 1 })}
                  >
                    {column.title}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {listed.map(([index, row]) => (
              <tr key={index}>
                {columns.map(({ title, isText, value, cell }) => (
                  <td key={title} class={isText ? 'text' : ''}>
                    {cell?.(row, index) ?? shown(value(row))}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}
