import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { EditView } from './edit/edit-view.tsx';
import { ExploreView } from './explore/explore-view.tsx';
import { Replay } from './explore/replay.tsx';
import { MazeList } from './files/maze-list.tsx';
import type { OpenRecord } from './files/open-record.ts';
import { SaveDialog } from './files/save-dialog.tsx';
import { type Files, useFiles } from './files/use-files.ts';
import { GenerateView } from './generate/generate-view.tsx';
import type { WorkbenchData } from './page-data.ts';
import { SolveView } from './solve/solve-view.tsx';
import { IconButton, Section } from './ui/controls.tsx';
import { useKeys } from './ui/keys.ts';
import { TopBar, useHash } from './ui/shell.tsx';

const TABS = { edit: 'Edit', generate: 'Generate', solve: 'Solve', explore: 'Explore' } as const;
type Tab = keyof typeof TABS;

/** The page of `micromouse view`: one open maze, and four things to do with it. */
export function Workbench({ data }: { readonly data: WorkbenchData }): VNode | null {
  const files = useFiles(data);
  const { history, setHistory, record, notice, setNotice, unsaved } = files;
  const hash = useHash();
  const tab = Object.hasOwn(TABS, hash) ? (hash as Tab) : 'edit';
  const shownRecord = tab === 'explore' ? record : undefined;
  const [dialog, setDialog] = useState<'list' | 'save'>();
  const picker = useRef<HTMLInputElement>(null);
  const pick = (): void => picker.current?.click();
  const closeDialog = (): void => setDialog(undefined);
  const isDropping = useDrop(files.open);
  const redo = (): void => setHistory(history.redone());
  useKeys({
    ...Object.fromEntries(
      Object.keys(TABS).map((name, index) => [index + 1, () => location.assign(`#${name}`)]),
    ),
    'Ctrl+z': () => setHistory(history.undone()),
    'Ctrl+Shift+z': redo,
    'Ctrl+y': redo,
    'Ctrl+o': pick,
    'Ctrl+s': () => setDialog(shownRecord ? undefined : 'save'),
    m: () => setDialog('list'),
  });
  if (!files.isReady) return null;

  const nav = (
    <nav>
      {Object.entries(TABS).map(([name, title]) => (
        <a key={name} href={`#${name}`} aria-current={name === tab && 'page'}>
          {title}
        </a>
      ))}
    </nav>
  );
  return (
    <>
      <TopBar
        subject={(shownRecord ?? history.current).name}
        note={shownRecord ? 'run record' : unsaved}
        nav={nav}
      >
        <IconButton spelled icon="list" label="Mazes" keys="M" onClick={() => setDialog('list')} />
        <IconButton spelled icon="open" label="Open" keys="Ctrl+O" onClick={pick} />
        <IconButton
          spelled
          icon="save"
          label="Save"
          keys="Ctrl+S"
          disabled={shownRecord !== undefined}
          onClick={() => setDialog('save')}
        />
      </TopBar>
      {shownRecord ? <RecordView record={shownRecord} files={files} /> : <MazeView tab={tab} files={files} />}
      <input
        hidden
        type="file"
        ref={picker}
        onChange={({ currentTarget }) => {
          if (currentTarget.files?.[0]) void files.open(currentTarget.files[0]);
          // Or choosing the same file again would not count as a change.
          currentTarget.value = '';
        }}
      />
      {dialog === 'list' && <MazeList files={data.files} onChoose={files.openListed} onClose={closeDialog} />}
      {dialog === 'save' && (
        <SaveDialog version={history.current} onSaved={files.markSaved} onClose={closeDialog} />
      )}
      {isDropping && <p class="drop">Drop a maze or a run record</p>}
      {notice && (
        <div class="notice" role="status">
          <p>{notice}</p>
          <IconButton icon="close" label="Dismiss" onClick={() => setNotice('')} />
        </div>
      )}
    </>
  );
}

function MazeView({
  tab,
  files: { history, setHistory },
}: {
  readonly tab: Tab;
  readonly files: Files;
}): VNode {
  const { maze } = history.current;
  if (tab === 'generate') {
    return <GenerateView maze={maze} onGenerated={(...made) => setHistory(history.followedBy(...made))} />;
  }
  if (tab === 'solve') return <SolveView maze={maze} />;
  return tab === 'explore' ? <ExploreView maze={maze} /> : <EditView {...{ history, setHistory }} />;
}

function RecordView({ record, files }: { readonly record: OpenRecord; readonly files: Files }): VNode {
  const [playhead] = record.playheads;
  const { course, settings } = playhead.timeline.header;
  const edit = (): void => {
    playhead.seek(playhead.timeline.lengthMs);
    const maze = {
      walls: playhead.truth ?? playhead.tally.learned.map,
      start: course.start,
      goal: course.goal,
    };
    files.setHistory(files.history.followedBy(maze, record.name.replace(/(\.\w+)?$/, '.txt')));
    files.closeRecord();
    location.hash = 'edit';
  };
  const controls = (
    <Section title="Record">
      <p class="hint">
        Profile {settings.profile.name}, objective {settings.objective}.
      </p>
      <div class="row">
        <button type="button" onClick={edit}>
          {playhead.truth ? 'Edit its maze' : 'Edit its map'}
        </button>
        <button type="button" onClick={files.closeRecord}>
          Close record
        </button>
      </div>
    </Section>
  );
  return <Replay playheads={record.playheads} controls={controls} />;
}

/** Opens a file dropped anywhere on the page. Tells whether one is being held over it. */
function useDrop(open: (file: File) => void): boolean {
  const [isOver, setOver] = useState(false);
  useLayoutEffect(() => {
    window.ondragover = (event) => {
      event.preventDefault();
      setOver(event.dataTransfer?.types.includes('Files') === true);
    };
    window.ondragleave = ({ relatedTarget }) => setOver(relatedTarget !== null && isOver);
    window.ondrop = (event) => {
      event.preventDefault();
      setOver(false);
      if (event.dataTransfer?.files[0]) open(event.dataTransfer.files[0]);
    };
  });
  return isOver;
}
