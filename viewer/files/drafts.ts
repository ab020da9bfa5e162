import { createStore, del, get, set } from 'idb-keyval';
import type { Version } from '../edit/history.ts';
import { revived } from '../jobs/jobs.ts';

// In IndexedDB, because a large maze does not fit in localStorage.
const store = createStore('micromouse', 'drafts');

export async function loadDraft(key: string): Promise<Version | undefined> {
  const draft = await get<Version>(key, store);
  return draft && { ...draft, maze: revived(draft.maze) };
}

export function storeDraft(key: string, draft: Version): Promise<void> {
  return set(key, draft, store);
}

export function dropDraft(key: string): Promise<void> {
  return del(key, store);
}
