import type { ComponentChildren, VNode } from 'preact';
import { IconButton } from './controls.tsx';
import { useKeys } from './keys.ts';
import type { Playback } from './playback.ts';

const PACES = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16, 64];
const SCRUBBER_STEPS = 10_000;
const KEY_HELP = {
  'Play or pause': ['Space'],
  'Step back and forward': ['←', '→'],
  'Faster and slower': ['↑', '↓'],
  'To the beginning and the end': ['Home', 'End'],
};

interface Props {
  readonly playback: Playback;
  /** The position in words. */
  readonly readout: string;
  readonly children?: ComponentChildren;
}

export function Transport({ playback, readout, children }: Props): VNode {
  const { position, length, isPlaying, pace, setPace, toggle, seek, step } = playback;
  const share = length > 0 ? position / length : 0;
  const changePace = (by: number) => (): void => setPace(PACES[PACES.indexOf(pace) + by] ?? pace);
  useKeys(
    {
      ' ': toggle,
      ArrowLeft: () => step(-1),
      ArrowRight: () => step(1),
      ArrowUp: changePace(1),
      ArrowDown: changePace(-1),
      Home: () => seek(0),
      End: () => seek(length),
    },
    KEY_HELP,
  );
  return (
    <div class="transport">
      <div class="buttons">
        <IconButton icon="first" label="To the beginning" keys="Home" onClick={() => seek(0)} />
        <IconButton icon="back" label="Step back" keys="←" onClick={() => step(-1)} />
        <IconButton
          primary
          icon={isPlaying ? 'pause' : 'play'}
          label={isPlaying ? 'Pause' : 'Play'}
          keys="Space"
          onClick={toggle}
        />
        <IconButton icon="forward" label="Step forward" keys="→" onClick={() => step(1)} />
        <IconButton icon="last" label="To the end" keys="End" onClick={() => seek(length)} />
      </div>
      <input
        type="range"
        aria-label="Position"
        aria-valuetext={readout}
        max={SCRUBBER_STEPS}
        value={Math.floor(share * SCRUBBER_STEPS)}
        style={{ '--played': `${100 * share}%` }}
        onInput={(event) => seek((event.currentTarget.valueAsNumber / SCRUBBER_STEPS) * length)}
      />
      <span class="readout">{readout}</span>
      <select
        aria-label="Pace"
        title="Pace (↑ ↓)"
        value={pace}
        onChange={(event) => setPace(Number(event.currentTarget.value))}
      >
        {PACES.map((option) => (
          <option key={option} value={option}>
            {option}×
          </option>
        ))}
      </select>
      {children}
    </div>
  );
}
