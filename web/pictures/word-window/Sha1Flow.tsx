/** SHA-1's data flow, in the boxes of SHA-2's. */
import type { ReactNode } from 'react';
import type { View } from '../../../sim/debugger/view.ts';
import { shownName } from '../../../sim/text/names.ts';
import type { Tone } from '../../ui/tones.ts';
import { Arrow } from '../sha512/Arrow.tsx';
import { bytesBy, isComplete, registersAt, valueNamed } from '../sha512/values.ts';
import { BOX_HEIGHT, WordBox } from '../sha512/WordBox.tsx';
import type { Picking } from '../sha512/WordBox.tsx';

const [TERMS_TOP, SUM_TOP] = [142, 214];
const WIDTH = 186;
const PITCH = 202;

export function Sha1Flow({ view, ...picking }: { view: View } & Picking): ReactNode {
  const { trace, moment, before } = view;
  // The round starts with the phase of its own function: Ch, parity or Maj.
  const f = trace.steps[0].phase;
  const terms: { value: string; name: string; formula?: string; tone: Tone }[] = [
    { value: f, name: shownName(f), formula: '(b, c, d)', tone: 'pink' },
    { value: 'w', name: `W${trace.span.round}`, tone: 'violet' },
    { value: 'rotl5', name: 'ROTL 5', formula: '(a)', tone: 'blue' },
  ];
  function wordOf(name: string): Parameters<typeof WordBox>[0]['word'] {
    const value = valueNamed(trace, name);
    return {
      bytes: bytesBy(value, moment.cycle),
      before: bytesBy(value, before.cycle),
      coming: value?.bytes.map((byte) => byte?.value),
      addresses: registersAt(value, moment.cycle),
    };
  }
  return (
    <>
      {terms.map(({ value, ...box }, index) => {
        const x = 5 + index * PITCH;
        const word = wordOf(value);
        return (
          <g key={value}>
            <Arrow
              points={[
                [x + WIDTH / 2, TERMS_TOP + BOX_HEIGHT],
                [x + WIDTH / 2, SUM_TOP - 2],
              ]}
              progress={isComplete(word.bytes) ? 'done' : 'to-come'}
            />
            <WordBox {...box} {...picking} x={x} y={TERMS_TOP} width={WIDTH} word={word} />
          </g>
        );
      })}
      <WordBox
        {...picking}
        x={5}
        y={SUM_TOP}
        width={2 * PITCH + WIDTH}
        name="a′"
        formula={` = e + K + ${terms.map(({ name }) => name).join(' + ')}`}
        tone="coral"
        word={wordOf('new_a')}
      />
    </>
  );
}
