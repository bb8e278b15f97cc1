import type { ReactNode } from 'react';
import { Figure } from '../Figure.tsx';
import type { PictureProps } from '../picture.ts';
import { BetweenRounds } from './BetweenRounds.tsx';
import { flowModel } from './flow-model.ts';
import { Flow, Ledger } from './Flow.tsx';
import { MethodStrip } from './MethodStrip.tsx';
import { headlineOf, outsideText, roundText } from './round-text.ts';
import { shapeOf } from './shape.ts';
import { slotsModel } from './slots-model.ts';
import { Slots, windowMiddle } from './Slots.tsx';

export function RoundPicture({ core, view, selection, onSelect }: PictureProps): ReactNode {
  const shape = shapeOf(view.recording.program);
  if (!shape) return undefined;
  const model = slotsModel(view, shape);
  const flow = model.stage === 'round' ? flowModel(view) : undefined;
  const picking = { selection, onSelect };
  return (
    <Figure
      headline={headlineOf(shape)}
      followX={windowMiddle(model)}
      caption={flow ? roundText(view, shape, model, flow) : outsideText(view, core)}
    >
      <Slots {...{ model, shape }} cycle={view.moment.cycle} {...picking} />
      <MethodStrip {...{ view, model, shape }} />
      {flow ? (
        <>
          <Flow flow={flow} slots={model.slots} {...picking} />
          <Ledger model={model} />
        </>
      ) : (
        <BetweenRounds
          {...{ view, shape }}
          stage={model.stage}
          digestBytes={core.digestBytes}
          {...picking}
        />
      )}
    </Figure>
  );
}
