import { createStore, del, delMany, entries, get, keys, promisifyRequest, set } from 'idb-keyval';
import type { NamedMaze, Source } from '../edit/history.ts';
import { revived } from '../jobs/jobs.ts';

// What the browser stores. It is in IndexedDB, because a large maze does not fit in localStorage.

/**
 * An unsaved maze. What is stored under an id never changes: an edit stores a new draft in place of the one that it
 * grew from. Two tabs that go on from one draft therefore cannot write over each other's work.
 */
export interface Draft extends NamedMaze {
  readonly id: string;
  /** Version 1 has a maze and a name only, and its id is the path given to `micromouse view`. */
  readonly version?: 2;
  /** The path given to `micromouse view`, if the maze began as that file. */
  readonly path?: string;
  /** The maze as a file last held it. */
  readonly filed?: NamedMaze;
  readonly changedAt?: Date;
}

/** What one tab has open: a file to read again, a maze that some file holds, or a draft. */
export type TabContent =
  { readonly source: Source } | { readonly saved: NamedMaze } | { readonly draft: Draft };

const drafts = createStore('micromouse', 'drafts');
const tabs = createStore('micromouse-tabs-1', 'tabs');

/** Nothing tells a page that a tab has closed for good, so the contents of the oldest ones are dropped. */
const TABS_KEPT = 20;

/** Ids sort by age. */
export function newId(): string {
  return `${new Date().toISOString()} ${crypto.randomUUID()}`;
}

function withMethods<Named extends NamedMaze>(named: Named): Named {
  return { ...named, maze: revived(named.maze) };
}

function revivedDraft(draft: Draft): Draft {
  return { ...withMethods(draft), filed: draft.filed && withMethods(draft.filed) };
}

/** The newest first. */
export async function loadDrafts(): Promise<Draft[]> {
  return (await entries<string, Draft>(drafts))
    .map(([id, draft]) => revivedDraft({ path: draft.version ? undefined : id, ...draft, id }))
    .sort((a, b) => Number(b.changedAt ?? 0) - Number(a.changedAt ?? 0));
}

export function storeDraft(draft: Draft, inPlaceOf?: string): Promise<void> {
  return drafts('readwrite', (store) => {
    if (inPlaceOf) store.delete(inPlaceOf);
    store.put(draft, draft.id);
    return promisifyRequest(store.transaction);
  });
}

export function dropDraft(id: string): Promise<void> {
  return del(id, drafts);
}

/** It lasts over a reload, and differs between tabs and between the files given to `micromouse view`. */
function tabId(path: string): string {
  const id = sessionStorage.getItem(path) ?? newId();
  sessionStorage.setItem(path, id);
  return id;
}

export async function loadTab(path: string): Promise<TabContent | undefined> {
  const content = await get<TabContent>(tabId(path), tabs);
  await delMany((await keys(tabs)).slice(0, -TABS_KEPT), tabs);
  if (!content || 'source' in content) return content;
  return 'draft' in content ? { draft: revivedDraft(content.draft) } : { saved: withMethods(content.saved) };
}

export async function storeTab(path: string, content: TabContent): Promise<void> {
  await set(tabId(path), content, tabs);
}
