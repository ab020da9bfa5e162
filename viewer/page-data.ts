// What the Node side tells the browser page.

import type { RunEvent } from '../run/record/run-events.ts';

export type PageData = WorkbenchData | { readonly view: 'live' } | ReportData;

export const PAGE_DATA_ID = 'page-data';
/** A file is fetched by its place in `WorkbenchData.files`, so no request ever names a path. */
export const FILES_PATH = '/files/';
/** The server sends arrays of `LiveEvent`. Whatever the page sends stops the mouse. */
export const LIVE_PATH = '/live';

export interface DriveNote {
  readonly type: 'drive';
  readonly recordPath: string;
  readonly resumedFrom?: string;
}

/** A failure is an error that ends the drive with no result, such as a port that does not open. */
export type LiveEvent = RunEvent | DriveNote | { readonly type: 'failure'; readonly message: string };

export const STOP_UNACKNOWLEDGED =
  'the board did not acknowledge the stop. Its watchdog should have stopped the motors: check that the mouse stands still.';

/** Enough for the largest maze in the longest format. */
export const MAX_VIEWED_MIB = 300;

export interface ListedFile {
  readonly group: string;
  readonly name: string;
}

export interface WorkbenchData {
  readonly view: 'workbench';
  /** The page opens the first. */
  readonly files: readonly ListedFile[];
  /** Unsaved work is kept under this key, so that it comes back with the file that it began from. */
  readonly draftKey: string;
}

export interface ReportFigures {
  readonly searchMoves: number | null;
  readonly routeSeconds: number | null;
}

export interface ReportRow extends ReportFigures {
  readonly maze: string;
  readonly status: string;
  readonly passed: boolean;
  readonly proven: boolean;
  readonly searchSeconds: number | null;
  readonly routeMoves: number | null;
  readonly score: number | null;
  /** Why it failed, and how it differs from the baseline. */
  readonly notes: readonly string[];
  readonly change?: 'better' | 'same' | 'worse' | 'new';
  readonly before?: ReportFigures;
  /** The run record, gzipped, in base64. */
  readonly record?: string;
}

export interface ReportData {
  readonly view: 'report';
  readonly conditions: string;
  readonly summary: readonly { readonly label: string; readonly value: number; readonly isBad?: boolean }[];
  readonly rows: readonly ReportRow[];
}
