import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { encodeMaze, MAZE_EXTENSIONS } from '../../mazes/formats/index.ts';
import type { Version } from '../edit/history.ts';
import { Choice, Dialog, Toggle } from '../ui/controls.tsx';
import { Problem } from '../ui/shell.tsx';
import { pngOf, svgOf } from './pictures.ts';

interface Props {
  readonly version: Version;
  /** Not called for a picture. Each loss is something that the format could not hold. */
  onSaved(name: string, losses: readonly string[]): void;
  onClose(): void;
}

const PICTURES = new Map([
  ['.svg', svgOf as typeof svgOf | typeof pngOf],
  ['.png', pngOf],
]);

const DESCRIPTIONS: Readonly<Record<string, string>> = {
  '.num': 'numbers, for mms',
  '.maz': 'binary',
  '.c': 'C array',
  '.h': 'C array',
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
const DOWNLOAD_PATIENCE_MS = 60_000;

function download(blob: Blob, name: string): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_PATIENCE_MS);
}

function extensionOf(name: string): string | undefined {
  return Object.keys(FORMATS).find((extension) => name.toLowerCase().endsWith(extension));
}

export function SaveDialog({ version: { maze, name: oldName }, onSaved, onClose }: Props): VNode {
  const [name, setName] = useState(oldName);
  const [withRoute, setWithRoute] = useState(true);
  const [problem, setProblem] = useState('');
  const typed = name.trim();
  const extension = extensionOf(typed);
  const picture = PICTURES.get(extension ?? '');

  const save = async (event: Event): Promise<void> => {
    event.preventDefault();
    const fileName = extension ? typed : typed + MAZE_EXTENSIONS[0];
    try {
      if (picture) download(await picture(maze, withRoute), fileName);
      else {
        const { bytes, warnings } = encodeMaze(maze, fileName);
        download(new Blob([bytes as Uint8Array<ArrayBuffer>]), fileName);
        onSaved(fileName, warnings);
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
        {picture && <Toggle label="Draw the shortest route" value={withRoute} onChange={setWithRoute} />}
        <Problem>{problem}</Problem>
        <div class="row">
          <button type="submit" class="primary">
            Download
          </button>
        </div>
      </form>
    </Dialog>
  );
}
