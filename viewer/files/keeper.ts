import { isUnsaved, type Origin, type Version } from '../edit/history.ts';
import { type Draft, dropDraft, newId, storeDraft, storeTab, type TabContent } from './drafts.ts';

/** Keeps the browser's copies in step with the page: a draft of each unsaved maze, and what this tab has open. */
export class Keeper {
  /** The unsaved mazes that the browser refused to store, as it may when its disk is full. */
  readonly unkept = new Set<Origin>();
  private readonly path: string;
  private readonly drafts = new Map<Origin, Draft>();
  /** A drag makes versions faster than a large maze can be stored, so only the latest of each maze waits. */
  private readonly waiting = new Map<Origin, Version>();
  /** The mazes that began as the file at `path`. */
  private readonly fromPath = new WeakSet<Origin>();
  private writing: Promise<unknown> = Promise.resolve();

  /** `path` is that given to `micromouse view`, which is the first of the listed files. */
  constructor(path: string) {
    this.path = path;
  }

  /** Ends when the browser has taken or refused this version, or a later one of the same maze has taken its place in the queue. */
  keep(version: Version): Promise<void> {
    this.waiting.set(version.origin, version);
    return this.inTurn(async () => {
      if (this.waiting.get(version.origin) !== version) return;
      this.waiting.delete(version.origin);
      this.unkept.delete(version.origin);
      await this.write(version).catch(() => isUnsaved(version) && this.unkept.add(version.origin));
    });
  }

  /** The version from which work on a draft goes on. */
  resume(draft: Draft): Version {
    const [known] = [...this.drafts].find(([, { id }]) => id === draft.id) ?? [];
    const origin = known ?? { opened: draft.filed };
    this.drafts.set(origin, draft);
    if (draft.path === this.path) this.fromPath.add(origin);
    return { maze: draft.maze, name: draft.name, origin };
  }

  isDraftOf({ origin }: Version, { id }: Draft): boolean {
    return this.drafts.get(origin)?.id === id;
  }

  /** Storage is used in the order of the calls, so that a list of the drafts has the latest edit. */
  inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const done = this.writing.then(work);
    this.writing = done.catch(() => undefined);
    return done;
  }

  private async write(version: Version): Promise<void> {
    const old = this.drafts.get(version.origin);
    if (isUnsaved(version)) {
      const draft = old?.maze === version.maze && old.name === version.name ? old : this.draftOf(version);
      await Promise.all([storeDraft(draft, old?.id), storeTab(this.path, { draft })]);
      this.drafts.set(version.origin, draft);
    } else {
      await Promise.all([old && dropDraft(old.id), storeTab(this.path, contentOf(version))]);
      this.drafts.delete(version.origin);
    }
  }

  private draftOf({ maze, name, origin }: Version): Draft {
    const path = origin.source?.file === 0 || this.fromPath.has(origin) ? this.path : undefined;
    const filed = origin.saved ?? origin.opened;
    return { version: 2, id: newId(), maze, name, path, filed, changedAt: new Date() };
  }
}

function contentOf({ maze, name, origin: { source, saved } }: Version): TabContent {
  return source === undefined || saved ? { saved: { maze, name } } : { source };
}
