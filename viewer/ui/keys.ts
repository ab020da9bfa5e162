import { useLayoutEffect } from 'preact/hooks';

/** By key as typed, in lower case if it is a character. `Ctrl+` also stands for ⌘. */
export type KeyMap = Readonly<Record<string, (() => void) | undefined>>;

function nameOf({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  const isCharacter = key.length === 1;
  const hasCtrl = ctrlKey || metaKey;
  const hasShift = shiftKey && (hasCtrl || !isCharacter);
  return `${hasCtrl ? 'Ctrl+' : ''}${hasShift ? 'Shift+' : ''}${isCharacter ? key.toLowerCase() : key}`;
}

/** A control that was clicked keeps the focus too, but only one reached by Tab is being worked by keys. */
let tabbedTo: Element | null = null;
addEventListener('keyup', ({ key }) => {
  if (key === 'Tab') tabbedTo = document.activeElement;
});

/** Whether the key means something to the control that has the focus. */
function isTaken(name: string): boolean {
  const focused = document.activeElement;
  if (document.querySelector('dialog[open]')) return true;
  if (name === 'Ctrl+o' || name === 'Ctrl+s') return false;
  if (focused?.matches('input:not([type=range], [type=checkbox])')) return true;
  if (!focused || focused !== tabbedTo) return false;
  return focused.matches(name === ' ' ? 'select, button, [type=checkbox]' : 'select');
}

/** Shortcuts for the whole page, for as long as the caller is on it. */
export function useKeys(keys: KeyMap): void {
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      const name = nameOf(event);
      const action = keys[name];
      if (!action || event.altKey || isTaken(name)) return;
      event.preventDefault();
      action();
    };
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  });
}
