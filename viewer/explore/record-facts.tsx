import type { ComponentChildren, VNode } from 'preact';
import type { RunHeader } from '../../run/record/run-events.ts';
import { Section } from '../ui/controls.tsx';
import { FigureTable } from '../ui/figure-table.tsx';
import { factsOf } from './facts.ts';

/** What a recorded run was made with. */
export function RecordFacts(props: {
  readonly header: RunHeader;
  readonly children?: ComponentChildren;
}): VNode {
  const { maze, course, source } = props.header;
  const facts = {
    Maze: maze?.name ?? `not recorded, ${course.width}×${course.height}`,
    ...factsOf(props.header),
    ...(!source && { HAL: 'not recorded' }),
  };
  return (
    <Section title="Record">
      <FigureTable columns={[facts]} />
      {props.children}
    </Section>
  );
}
