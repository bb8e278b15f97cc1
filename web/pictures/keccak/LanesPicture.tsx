import type { ReactNode } from 'react';
import { NONE } from '../../../sim/run/scene.ts';
import { grouped } from '../../../sim/text/numbers.ts';
import { Figure } from '../Figure.tsx';
import { isSelected } from '../picture.ts';
import type { PictureProps } from '../picture.ts';
import { BANK_PITCH, BankCard } from './BankCard.tsx';
import { SIDE_LEFT } from './grid.ts';
import { LaneGrid } from './LaneGrid.tsx';
import { lanesModel } from './lanes-model.ts';
import { lanesStory } from './lanes-story.ts';
import { Passes } from './Passes.tsx';
import { WORK_HEIGHT, WorkCard } from './WorkCard.tsx';

const PASSES_HEIGHT = 88;

export function LanesPicture({ core, view, selection, onSelect }: PictureProps): ReactNode {
  const model = lanesModel(view);
  const { banks, work, links, traffic } = model;
  const { cycle, scene } = view.moment;
  const workTop = 2 + banks.length * BANK_PITCH;
  const passesTop = workTop + WORK_HEIGHT + 7;

  return (
    <Figure {...lanesStory(view, model)}>
      <LaneGrid {...{ model, selection, onSelect }} phase={scene.phase} />
      {banks.map((bank, index) => (
        <BankCard
          key={bank.name}
          {...{ bank, onSelect }}
          y={2 + index * BANK_PITCH}
          selected={isSelected(selection, bank.addresses)}
        />
      ))}
      <WorkCard {...{ work, cycle }} y={workTop} phase={scene.phase} hasLinks={links.length > 0} />
      <Passes
        {...{ core, traffic }}
        cycle={scene.round === NONE ? NONE : cycle}
        x={SIDE_LEFT}
        y={passesTop}
      />
      {traffic.onStack > 0 && (
        <text x={SIDE_LEFT} y={passesTop + PASSES_HEIGHT + 16} fontSize={11}>
          {`This core also makes ${grouped(traffic.onStack)} loads and`}
          <tspan x={SIDE_LEFT} dy={15}>
            stores a round on the stack.
          </tspan>
        </text>
      )}
    </Figure>
  );
}
