import type { Version } from '../edit/history.ts';
import { revived } from '../jobs/jobs.ts';

// In IndexedDB, because a large maze does not fit in localStorage.
const DATABASE = 'micromouse';
const DATABASE_VERSION = 1;
const STORE = 'drafts';

let database: Promise<IDBDatabase> | undefined;

function connect(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE, DATABASE_VERSION);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function transact<Result>(action: (store: IDBObjectStore) => IDBRequest<Result>): Promise<Result> {
  database ??= connect();
  const transaction = (await database).transaction(STORE, 'readwrite');
  const request = action(transaction.objectStore(STORE));
  transaction.commit();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

export async function loadDraft(key: string): Promise<Version | undefined> {
  const draft = await transact<Version | undefined>((store) => store.get(key));
  return draft && { ...draft, maze: revived(draft.maze) };
}

export async function storeDraft(key: string, draft: Version): Promise<void> {
  await transact((store) => store.put(draft, key));
}

export function dropDraft(key: string): Promise<void> {
  return transact((store) => store.delete(key));
}
