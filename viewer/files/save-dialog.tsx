import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { buildSheet } from '../../mazes/build-sheet.ts';
import { encodeMaze, MAZE_EXTENSIONS } from '../../mazes/formats/index.ts';
import type { Maze } from '../../mazes/maze.ts';
import type { Version } from '../edit/history.ts';
import { Choice, Dialog, Toggle } from '../ui/controls.tsx';
import { Problem } from '../ui/shell.tsx';
import { pngOf, svgOf } from './pictures.ts';

interface Props {
  readonly version: Version;
  /** Not called for a picture. `isWhole` tells whether the format held everything. */
  onSaved(name: string, isWhole: boolean): void;
  onClose(): void;
}

const SHEET = '-sheet.svg';

/** By the end of the file's name. */
const PICTURES = new Map<string, (version: Version, withRoute: boolean) => Blob | Promise<Blob>>([
  [SHEET, ({ maze, name }) => new Blob([buildSheet(maze, name)], { type: 'image/svg+xml' })],
  ['.svg', ({ maze }, withRoute) => svgOf(maze, withRoute)],
  ['.png', ({ maze }, withRoute) => pngOf(maze, withRoute)],
]);

const DESCRIPTIONS: Readonly<Record<string, string>> = {
  '.num': 'numbers, for mms',
  '.maz': 'binary',
  '.c': 'C array',
  '.h': 'C array',
  [SHEET]: 'to print and build from',
  '.svg': 'picture',
  '.png': 'picture',
};

const FORMATS = Object.fromEntries(
  [...MAZE_EXTENSIONS, ...PICTURES.keys()].map((extension) => [
    extension,
    `${extension}  ${DESCRIPTIONS[extension] ?? 'text drawing'}`,
  ]),
);

/** The browser has begun to read the file long before this. */
const DOWNLOAD_TIMEOUT_MS = 60_000;

function download(blob: Blob, name: string): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_TIMEOUT_MS);
}

function extensionOf(name: string): string | undefined {
  return Object.keys(FORMATS).find((extension) => name.toLowerCase().endsWith(extension));
}

/** There is no content if the format cannot hold the maze at all. */
function encoded(maze: Maze, extension: string): { content?: Blob; objections: string[] } {
  try {
    const { bytes, warnings } = encodeMaze(maze, extension);
    const objections = warnings.map((warning) => warning.replace(extension, 'This format'));
    return { content: new Blob([bytes as Uint8Array<ArrayBuffer>]), objections };
  } catch (error) {
    return { objections: [(error as Error).message] };
  }
}

export function SaveDialog({ version, onSaved, onClose }: Props): VNode {
  const { maze } = version;
  const [name, setName] = useState(version.name);
  const [withRoute, setWithRoute] = useState(true);
  const [problem, setProblem] = useState('');
  const typed = name.trim();
  const extension = extensionOf(typed);
  const picture = PICTURES.get(extension ?? '');

  const fileName = extension ? typed : typed + MAZE_EXTENSIONS[0];
  // Made before it is asked for, so that the dialog can say what the format cannot hold.
  const file = useMemo(
    () => (picture ? undefined : encoded(maze, extension ?? MAZE_EXTENSIONS[0])),
    [maze, extension],
  );

  const save = async (event: Event): Promise<void> => {
    event.preventDefault();
    try {
      if (picture) download(await picture(version, withRoute), fileName);
      if (file?.content) {
        download(file.content, fileName);
        onSaved(fileName, file.objections.length === 0);
      }
      onClose();
    } catch (error) {
      setProblem((error as Error).message);
    }
  };
  return (
    <Dialog title="Save or export" onClose={onClose}>
      <form onSubmit={save}>
        <label class="field">
          <span>File name</span>
          <input required autofocus value={name} onInput={(event) => setName(event.currentTarget.value)} />
        </label>
        <Choice
          label="Format"
          value={extension ?? MAZE_EXTENSIONS[0]}
          options={FORMATS}
          onChange={(chosen) => setName(typed.slice(0, typed.length - (extension?.length ?? 0)) + chosen)}
        />
        {picture && extension !== SHEET && (
          <Toggle label="Draw the shortest route" value={withRoute} onChange={setWithRoute} />
        )}
        <Problem>{file ? file.objections.join('\n') : problem}</Problem>
        <div class="row">
          <button type="submit" class="primary" disabled={file && !file.content}>
            {file?.content && file.objections.length > 0 ? 'Download anyway' : 'Download'}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
