import type { ComponentChildren, VNode } from 'preact';
import type { RunHeader } from '../../run/record/run-events.ts';
import { Section } from '../ui/controls.tsx';
import { FigureTable } from '../ui/figure-table.tsx';

/** What a recorded run was made with. */
export function RecordFacts(props: {
  readonly header: RunHeader;
  readonly children?: ComponentChildren;
}): VNode {
  const { maze, course, settings } = props.header;
  const facts = {
    Maze: maze?.name ?? `a real one, ${course.width}×${course.height}`,
    Profile: settings.profile.name,
    Objective: settings.objective,
    Rules: settings.rules,
  };
  return (
    <Section title="Record">
      <FigureTable columns={[facts]} />
      {props.children}
    </Section>
  );
}
