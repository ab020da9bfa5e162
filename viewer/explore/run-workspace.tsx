import type { ComponentChildren, VNode } from 'preact';
import { mouseFigure, ringFigure } from '../canvas/figures.ts';
import type { Palette } from '../canvas/palette.ts';
import { ROUTE_THICKNESS, WALL_THICKNESS } from '../canvas/scene.ts';
import { Stage } from '../canvas/stage.tsx';
import { type Parent, Section, Toggle } from '../ui/controls.tsx';
import { FigureTable } from '../ui/figure-table.tsx';
import { useKept } from '../ui/kept.ts';
import { cellSwatch, dotsSwatch, Legend, type LegendEntries, lineSwatch } from '../ui/legend.tsx';
import { Problem, usePalette, Workspace } from '../ui/shell.tsx';
import type { Playhead } from './playhead.ts';
import { figuresOf, phaseOf, TelemetrySection } from './run-figures.tsx';
import { bodyFigure, type Layers, mouseAt, runScene, sketchColours, TRAIL_THICKNESS } from './run-scene.ts';
import { SpeedPlot } from './speed-plot.tsx';

interface Props extends Parent {
  /** One run, or two to compare, each already at the moment to show. */
  readonly playheads: readonly Playhead[];
  /** The top of the panel. */
  readonly controls?: ComponentChildren;
  readonly busy?: string | false;
}

const ALL_LAYERS: Layers = { unseen: true, values: true, trail: true, route: true, sketch: true };

/** How every run is shown, whether simulated, recorded or live. */
export function RunWorkspace({ playheads, controls, busy, children }: Props): VNode {
  const palette = usePalette();
  const [layers, setLayers] = useKept('layers', ALL_LAYERS);
  const [first] = playheads;
  const { telemetry, peakReading, log } = first.tally;
  const titles = playheads.map(({ timeline }) => timeline.header.settings.strategy);
  const prefix = (index: number): string => (titles.length > 1 ? `${titles[index]}: ` : '');
  const toggle = (name: keyof Layers, label: string): VNode => (
    <Toggle
      label={label}
      value={layers[name]}
      onChange={(value) => setLayers({ ...layers, [name]: value })}
    />
  );
  const panel = (
    <>
      {controls}
      {telemetry && <TelemetrySection telemetry={telemetry} peak={peakReading} />}
      <Section title="Run">
        <FigureTable columns={playheads.map(figuresOf)} titles={titles} />
        {playheads.map(({ isAtEnd, timeline: { result } }, index) => (
          <Problem key={index}>{isAtEnd && result?.message && prefix(index) + result.message}</Problem>
        ))}
      </Section>
      {playheads.map(
        ({ timeline, ms }, index) =>
          timeline.race && (
            <Section key={index} title={`${prefix(index)}Speed run`}>
              <SpeedPlot timeline={timeline} race={timeline.race} ms={timeline.playedRace ? ms : 0} />
            </Section>
          ),
      )}
      {log.length > 0 && (
        <Section title="Log">
          <pre>{log.join('\n')}</pre>
        </Section>
      )}
      <Legend palette={palette} entries={legendOf(first, palette)} />
      <Section title="Show">
        <div class="toggles">
          {toggle('unseen', 'Unseen walls')}
          {toggle('values', 'Flood values')}
          {toggle('trail', 'Trail')}
          {toggle('route', 'Route to check')}
          {first.timeline.hasDrawings && toggle('sketch', 'Its own drawing')}
        </div>
      </Section>
    </>
  );
  const panes = playheads.map((playhead, index) => ({
    scene: runScene(playhead, palette, layers),
    caption: (
      <>
        <b>{titles[index]}</b> <span class="phase">{phaseOf(playhead)}</span>
      </>
    ),
  }));
  return (
    <Workspace panel={panel}>
      <Stage panes={panes} busy={busy} follow={playheads.length === 1 ? mouseAt(first) : undefined} />
      {children}
    </Workspace>
  );
}

function legendOf(
  { truth, timeline: { body, hasDrawings, header } }: Playhead,
  palette: Palette,
): LegendEntries {
  const hasBody = body.length > 0;
  return {
    [hasBody ? 'True pose' : 'Mouse']: hasBody
      ? bodyFigure(header.settings.profile.cellMm, palette)
      : mouseFigure(palette),
    [hasBody ? 'True path' : 'Trail']: lineSwatch(2 * TRAIL_THICKNESS, palette.trail),
    'Known wall': lineSwatch(2 * WALL_THICKNESS, palette.wall),
    [truth ? 'Unseen wall' : 'Not yet seen']: lineSwatch(WALL_THICKNESS, palette.faintWall),
    'Route to check': dotsSwatch(palette.route),
    'Slow to fast': lineSwatch(ROUTE_THICKNESS, ...palette.speeds),
    'Not visited': cellSwatch(palette.fog),
    'Misread wall':
      truth && (header.settings.wary || hasBody) && lineSwatch(2 * WALL_THICKNESS, palette.warning),
    'Least clearance': hasBody && ringFigure(palette.warning),
    'Drawn wall': hasDrawings && lineSwatch(2 * WALL_THICKNESS, palette.program),
    'Drawn colour': hasDrawings && lineSwatch(1, ...sketchColours(palette).slice(3, 8)),
  };
}
