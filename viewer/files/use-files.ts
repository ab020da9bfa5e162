import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { InputError } from '../../firmware-logic/input-error.ts';
import { ABSENT, WallMap } from '../../firmware-logic/maze/wall-map.ts';
import { decodeText, looksLikeRecord } from '../../host/text.ts';
import { CLASSIC_SIDE } from '../../mazes/checks/rules.ts';
import { decodeMaze } from '../../mazes/formats/index.ts';
import { type Maze, unmarkedMaze } from '../../mazes/maze.ts';
import { type Editing, History } from '../edit/history.ts';
import { FILES_PATH, MAX_VIEWED_MIB, type WorkbenchData } from '../page-data.ts';
import { dropDraft, loadDraft, storeDraft } from './drafts.ts';
import { type OpenRecord, openRecord } from './open-record.ts';

export interface Files extends Editing {
  /** The first file and any unsaved work have been read. */
  readonly isReady: boolean;
  /** What has become of the changes, if there are any. */
  readonly unsaved?: 'unsaved' | 'unsaved, kept in this browser';
  readonly record?: OpenRecord;
  closeRecord(): void;
  readonly notice: string;
  setNotice(notice: string): void;
  openListed(index: number): Promise<void>;
  open(file: File): Promise<void>;
  markSaved(name: string, losses: readonly string[]): void;
}

const BLANK = unmarkedMaze(new WallMap(CLASSIC_SIDE, CLASSIC_SIDE, ABSENT));

/** The mazes that some file holds just as they are. */
const inFiles = new WeakSet<Maze>([BLANK]);

/** The open maze and the open record, and the ways in which they come and go. */
export function useFiles({ files, draftKey }: WorkbenchData): Files {
  const [history, setHistory] = useState(new History([{ maze: BLANK, name: 'maze.txt' }]));
  const [record, setRecord] = useState<OpenRecord>();
  const [notice, setNotice] = useState('');
  const [isReady, setReady] = useState(false);
  const { current } = history;
  const isKept = useDraft(isReady ? draftKey : undefined, history, setNotice);

  const read = async (name: string, content: () => Promise<Blob>): Promise<void> => {
    try {
      const blob = await content();
      if (blob.size > MAX_VIEWED_MIB * 2 ** 20) {
        throw new InputError(`${name}: too large, the limit is ${MAX_VIEWED_MIB} MiB`);
      }
      const bytes = new Uint8Array(await blob.arrayBuffer());
      if (looksLikeRecord(bytes)) {
        setRecord(openRecord(decodeText(bytes), name));
        setNotice('');
        location.hash = 'explore';
      } else {
        const maze = decodeMaze(bytes, name);
        inFiles.add(maze);
        setHistory((old) =>
          old.current.maze === BLANK ? new History([{ maze, name }]) : old.followedBy(maze, name),
        );
        setRecord(undefined);
        setNotice(inFiles.has(current.maze) ? '' : `Undo goes back to your unsaved ${current.name}.`);
      }
    } catch (error) {
      setNotice(error instanceof InputError ? error.message : `${name}: ${(error as Error).message}`);
    }
  };
  const openListed = (index: number): Promise<void> => read(files[index].name, () => fetchListed(index));

  useEffect(() => {
    const restore = async (): Promise<void> => {
      await openListed(0);
      const draft = await loadDraft(draftKey).catch(() => undefined);
      if (draft) {
        setHistory((old) => old.followedBy(draft.maze, draft.name));
        setNotice('Your unsaved work is back. Undo goes to the file as it is saved.');
      }
      setReady(true);
    };
    void restore();
  }, []);

  return {
    ...{ history, setHistory, isReady, record, notice, setNotice, openListed },
    unsaved: inFiles.has(current.maze) ? undefined : isKept ? 'unsaved, kept in this browser' : 'unsaved',
    closeRecord: () => setRecord(undefined),
    open: (file) => read(file.name, async () => file),
    markSaved(name, losses) {
      if (losses.length === 0) inFiles.add(current.maze);
      setHistory(history.renamed(name));
      setNotice(losses.join('\n'));
    },
  };
}

async function fetchListed(index: number): Promise<Blob> {
  const response = await fetch(FILES_PATH + index).catch(() => {
    throw new Error('the server has gone. Run `micromouse view` again.');
  });
  if (!response.ok) throw new InputError(await response.text());
  return response.blob();
}

/** Keeps the browser's copy in step with the unsaved maze. Tells whether it has caught up. */
function useDraft(
  key: string | undefined,
  { current }: History,
  onProblem: (message: string) => void,
): boolean {
  const [kept, setKept] = useState<History['current']>();
  const isWriting = useRef(false);
  // One write at a time, since a drag makes versions faster than a large maze can be stored.
  useLayoutEffect(() => {
    if (key === undefined || isWriting.current || kept === current) return;
    isWriting.current = true;
    (inFiles.has(current.maze) ? dropDraft(key) : storeDraft(key, current)).then(
      () => {
        isWriting.current = false;
        setKept(current);
      },
      () => onProblem('This browser will not keep unsaved work. Save before you leave the page.'),
    );
  }, [key, current, kept]);
  return kept === current;
}
