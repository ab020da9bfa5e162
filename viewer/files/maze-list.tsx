import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ListedFile } from '../page-data.ts';
import { Dialog } from '../ui/controls.tsx';

interface Props {
  readonly files: readonly ListedFile[];
  onChoose(index: number): void;
  onClose(): void;
}

export function MazeList({ files, onChoose, onClose }: Props): VNode {
  const [filter, setFilter] = useState('');
  const matches = files
    .map((file, index) => ({ ...file, index }))
    .filter(({ group, name }) => `${group} ${name}`.toLowerCase().includes(filter.trim().toLowerCase()));
  const choose = (index: number): void => {
    onChoose(index);
    onClose();
  };
  return (
    <Dialog title="Mazes" onClose={onClose}>
      <input
        type="search"
        autofocus
        aria-label="Filter"
        placeholder="Filter by name"
        onInput={(event) => setFilter(event.currentTarget.value)}
      />
      <div class="maze-list">
        {[...new Set(matches.map(({ group }) => group))].map((title) => (
          <section key={title}>
            <h2>{title}</h2>
            {matches
              .filter(({ group }) => group === title)
              .map(({ name, index }) => (
                <button type="button" key={index} title={name} onClick={() => choose(index)}>
                  {name}
                </button>
              ))}
          </section>
        ))}
        {matches.length === 0 && <p class="hint">No maze has that in its name.</p>}
      </div>
      <p class="hint">
        <code>micromouse mazes get</code> downloads hundreds of contest mazes for this list.
      </p>
    </Dialog>
  );
}
