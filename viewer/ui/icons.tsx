import type { VNode } from 'preact';

const PATHS = {
  logo: 'M5 19V5h14v14h-9v-9h4.5v4.5',
  plus: 'M12 5v14M5 12h14',
  minus: 'M5 12h14',
  fit: 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5',
  play: 'M8 5l11 7-11 7z',
  pause: 'M7 5h2v14H7zM15 5h2v14h-2z',
  back: 'M15 6l-6 6 6 6',
  forward: 'M9 6l6 6-6 6',
  first: 'M6 6v12M18 6l-7 6 7 6',
  last: 'M18 6v12M6 6l7 6-7 6',
  undo: 'M8 5L4 9l4 4M4 9h10a5 5 0 0 1 0 10h-3',
  redo: 'M16 5l4 4-4 4M20 9H10a5 5 0 0 0 0 10h3',
  blank: 'M6 3h8l4 4v14H6zM12 10v7M8.5 13.5h7',
  open: 'M3 19V5h6l2 3h10v11z',
  save: 'M12 4v11M7 10l5 5 5-5M5 20h14',
  list: 'M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z',
  theme: 'M19 14.5A8 8 0 1 1 9.5 5 6.5 6.5 0 0 0 19 14.5z',
  keys: 'M3 6h18v12H3zM7 10h0M12 10h0M17 10h0M8 14h8',
  close: 'M6 6l12 12M18 6L6 18',
  dice: 'M4 4h16v16H4zM8.5 8.5h0M12 12h0M15.5 15.5h0',
  wall: 'M5 19V5h14M12 19v-7h7',
  start: 'M12 4l7 15-7-4-7 4z',
  goal: 'M12 4a8 8 0 0 0 0 16 8 8 0 0 0 0-16M12 10a2 2 0 0 0 0 4 2 2 0 0 0 0-4',
  pan: 'M12 3v18M3 12h18M9.5 5.5L12 3l2.5 2.5M9.5 18.5L12 21l2.5-2.5M5.5 9.5L3 12l2.5 2.5M18.5 9.5L21 12l-2.5 2.5',
  bolt: 'M13 3L5 14h6l-1 7 8-11h-6z',
} as const;

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { readonly name: IconName }): VNode {
  return (
    <svg class={`icon ${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
