import type { ReactNode } from 'react';
import type { Judgement, Verdict } from '../../../sim/input/list-verdicts.ts';
import { counted, grouped } from '../../../sim/text/numbers.ts';
import { Mark } from './Mark.tsx';

const MOST_NAMED = 8;

const COUNTED: [verdict: Verdict | undefined, ofOne: string, ofMany: string][] = [
  ['match', 'matches', 'match'],
  ['mismatch', 'differs', 'differ'],
  ['uncertain', 'is uncertain', 'are uncertain'],
  ['unlisted', 'is not listed', 'are not listed'],
  [undefined, 'is not hashed', 'are not hashed'],
];

/** The whole list in two sentences. It is green only if every line has its file, and all match. */
export function ListSummary({ verdicts, unmatched }: Judgement): ReactNode {
  if (verdicts.length === 1 && unmatched.length === 0) return null;
  const counts = COUNTED.flatMap(([verdict, ofOne, ofMany]) => {
    const count = verdicts.filter((each) => each === verdict).length;
    return count === 0 ? [] : `${grouped(count)} ${count === 1 ? ofOne : ofMany}`;
  });
  const names = unmatched.slice(0, MOST_NAMED).map(({ name }) => name);
  if (unmatched.length > MOST_NAMED)
    names.push(`and ${grouped(unmatched.length - MOST_NAMED)} more`);
  const isOpen = unmatched.length > 0 || verdicts.some((each) => !each || each === 'uncertain');

  return (
    <div role="status" aria-label="Summary of the list">
      <Mark ok={verdicts.includes('mismatch') ? false : isOpen ? 'unsure' : true}>
        Of {counted(verdicts.length, 'file')}, {counts.join(', ')}.
        {names.length > 0 &&
          ` ${counted(unmatched.length, 'line')} matched no file: ${names.join(', ')}.`}
      </Mark>
    </div>
  );
}
