import type { ReactNode } from 'react';
import { wordHex } from '../../../sim/run/words.ts';
import { toneOf } from '../../ui/tones.ts';
import { HexText } from '../HexText.tsx';
import type { PictureProps } from '../picture.ts';
import { Target } from '../Target.tsx';
import { digitPlaces } from './digits.ts';
import { SIDE_LEFT, SIDE_WIDTH } from './grid.ts';
import type { Bank } from './lanes-model.ts';
import { LANE_BYTES, selectionOf } from './lanes.ts';
import { memoByValue } from './memo.ts';

export const BANK_PITCH = 46;
const HEIGHT = 41;
const DIGIT_SIZE = 14;
const DIGITS = digitPlaces(LANE_BYTES, 8, 26, DIGIT_SIZE);

interface BankCardProps extends Pick<PictureProps, 'onSelect'> {
  bank: Bank;
  y: number;
  selected: boolean;
}

/** Eight registers that hold a lane. */
export const BankCard = memoByValue(function BankCard({
  bank,
  y,
  selected,
  onSelect,
}: BankCardProps): ReactNode {
  const { name, role, doing, bytes, before } = bank;
  return (
    <Target
      {...{ x: SIDE_LEFT, y, width: SIDE_WIDTH, height: HEIGHT, selected }}
      label={`${name} = ${wordHex(bytes)}, ${doing}`}
      tone={toneOf(role)}
      onPick={() => onSelect(selectionOf(bank))}
    >
      <rect width={SIDE_WIDTH} height={HEIGHT} rx={6} fill="var(--soft)" stroke="var(--fill)" />
      <text x={8} y={15} fontSize={11.5} fontWeight={650} fill="var(--ink)">
        {doing}
      </text>
      <text x={SIDE_WIDTH - 8} y={15} textAnchor="end" fontSize={10.5} fill="var(--muted)">
        {name}
      </text>
      <HexText x={DIGITS} y={33} fontSize={DIGIT_SIZE} {...{ bytes, before }} />
    </Target>
  );
});
