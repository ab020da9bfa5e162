import { useState } from 'preact/hooks';

const kept = new Map<string, unknown>();

/** State that outlasts its component, so that a tab is as it was left. */
export function useKept<Value>(key: string, initial: Value): [Value, (value: Value) => void] {
  const [value, setValue] = useState((kept.get(key) as Value | undefined) ?? initial);
  return [
    value,
    (changed) => {
      kept.set(key, changed);
      setValue(changed);
    },
  ];
}
