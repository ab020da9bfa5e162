import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { ListedFile } from '../page-data.ts';
import { Dialog, FilterBox } from '../ui/controls.tsx';
import type { Draft } from './drafts.ts';
import type { Files } from './use-files.ts';

interface Props {
  readonly listed: readonly ListedFile[];
  readonly files: Files;
  onClose(): void;
}

export function MazeList({ listed, files, onClose }: Props): VNode {
  const [filter, setFilter] = useState('');
  const [drafts, setDrafts] = useState<readonly Draft[]>([]);
  const refresh = (): void => void files.listDrafts().then(setDrafts);
  useEffect(refresh, []);
  const passes = (text: string): boolean => text.toLowerCase().includes(filter.trim().toLowerCase());
  const unsaved = drafts.filter(({ name }) => passes(`unsaved ${name}`));
  const matches = listed
    .map((file, index) => ({ ...file, index }))
    .filter(({ group, name }) => passes(`${group} ${name}`));
  const choose = (open: () => unknown) => (): void => {
    open();
    onClose();
  };
  return (
    <Dialog title="Mazes" onClose={onClose}>
      <FilterBox by="name" value={filter} autofocus onChange={setFilter} />
      <div class="maze-list">
        {unsaved.length > 0 && (
          <section aria-label="Unsaved">
            <h2>Unsaved, kept in this browser</h2>
            {unsaved.map((draft) => (
              <DraftRow
                key={draft.id}
                draft={draft}
                onOpen={choose(() => files.openDraft(draft))}
                onDiscard={() => files.discard(draft).then(refresh)}
              />
            ))}
          </section>
        )}
        {[...new Set(matches.map(({ group }) => group))].map((title) => (
          <section key={title}>
            <h2>{title}</h2>
            {matches
              .filter(({ group }) => group === title)
              .map(({ name, index }) => (
                <button type="button" key={index} title={name} onClick={choose(() => files.open(index))}>
                  {name}
                </button>
              ))}
          </section>
        ))}
        {matches.length + unsaved.length === 0 && <p class="hint">No maze has that in its name.</p>}
      </div>
      <p class="hint">
        <code>micromouse mazes get</code> downloads hundreds of contest mazes for this list.
      </p>
    </Dialog>
  );
}

function DraftRow(props: { readonly draft: Draft; onOpen(): void; onDiscard(): void }): VNode {
  const { name, maze, changedAt } = props.draft;
  const [isAsking, setAsking] = useState(false);
  const when = changedAt?.toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  return (
    <div class="draft">
      <button type="button" title={name} onClick={props.onOpen}>
        {name} <small>{[`${maze.walls.width}×${maze.walls.height}`, when].filter(Boolean).join(', ')}</small>
      </button>
      {/* It appears beside the button that asks, so that a double click discards nothing. */}
      {isAsking && (
        <button type="button" class="worse" onClick={props.onDiscard}>
          Discard for good
        </button>
      )}
      <button type="button" onClick={() => setAsking(!isAsking)}>
        {isAsking ? 'Keep it' : 'Discard'}
      </button>
    </div>
  );
}
