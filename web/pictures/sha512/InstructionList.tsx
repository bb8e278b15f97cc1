/** The instructions that the chip executes around this moment, with their cycles, and the carry. */
import type { ReactNode } from 'react';
import { SREG } from '../../../sim/device/memory-map.ts';
import type { TraceStep } from '../../../sim/debugger/trace.ts';
import type { View } from '../../../sim/debugger/view.ts';
import { disassemble } from '../../../sim/isa/disassemble.ts';
import { FLAG } from '../../../sim/isa/form.ts';
import { hexAddress } from '../../../sim/text/numbers.ts';
import { FIGURE_WIDTH } from '../Figure.tsx';

const ROWS = 11;
const ROWS_BEFORE = 2;
const ROW_HEIGHT = 21;

function assemblyOf({ instruction, call }: TraceStep): string {
  return instruction ? disassemble(instruction, hexAddress) : `call ${call?.name ?? ''}`;
}

export function InstructionList({ view, x }: { view: View; x: number }): ReactNode {
  const { trace, moment, before } = view;
  const width = FIGURE_WIDTH - x - 2;
  const ran = trace.steps.findLastIndex(({ cycle }) => cycle < moment.cycle) + 1;
  const first = Math.max(0, ran - ROWS_BEFORE);
  const carry = moment.data[SREG] & FLAG.C;
  return (
    <g transform={`translate(${x} 0)`}>
      <text x={6} y={12} fontWeight={700}>
        Instructions
      </text>
      <text x={width - 6} y={12} textAnchor="end" fontSize={11} fill="var(--muted)">
        cycles
      </text>
      {trace.steps.slice(first, first + ROWS).map((step, row) => (
        <g
          key={row}
          transform={`translate(0 ${16 + row * ROW_HEIGHT})`}
          fontFamily="var(--mono)"
          fontSize={13}
          fill={step.cycle < moment.cycle ? 'var(--muted)' : undefined}
        >
          {step.cycle === moment.cycle && (
            <rect width={width} height={ROW_HEIGHT} rx={4} fill="var(--now-fill)" />
          )}
          <text x={6} y={15}>
            {assemblyOf(step)}
          </text>
          <text x={width - 6} y={15} textAnchor="end">
            {step.cycles}
          </text>
        </g>
      ))}
      <rect
        {...{ y: 256, width, height: 34, rx: 5 }}
        fill={carry === (before.data[SREG] & FLAG.C) ? 'var(--well)' : 'var(--now-soft)'}
      />
      <text x={8} y={277} fontWeight={700}>
        Carry flag
      </text>
      <text x={width - 10} y={279} textAnchor="end" fontFamily="var(--mono)" fontSize={17}>
        {carry}
      </text>
    </g>
  );
}
