import type { ReactNode } from 'react';
import { DEFAULT_DEVICE } from '../../../../sim/device/devices.ts';
import { useDevice } from '../../../state/link/chip.ts';
import { TOLERANCE_PERCENT, VERDICTS } from '../../../../sim/compare/claim.ts';
import type { Verdict } from '../../../../sim/compare/claim.ts';
import { CLAIMS, PAPERS } from '../../../../sim/compare/claims/index.ts';
import { SOURCES } from '../../../../sim/compare/published.ts';
import { setParams, useParam } from '../../../state/link/link-store.ts';
import { Choice } from '../../../ui/Choice.tsx';
import { Notice } from '../../../ui/Notice.tsx';
import { Measuring } from '../measuring/Measuring.tsx';
import { Exports } from '../parts/Exports.tsx';
import styles from './claims.module.css';
import { VerdictMark } from './Figures.tsx';
import { PaperCard } from './PaperCard.tsx';
import { Slips } from './Slips.tsx';
import { useRows } from './use-rows.ts';

const RULES: Record<Verdict, string> = {
  beaten: `More than ${TOLERANCE_PERCENT}% better`,
  reproduced: `Within ${TOLERANCE_PERCENT}%, either way`,
  'not reached': `More than ${TOLERANCE_PERCENT}% worse, or another count`,
  'not comparable': 'Not the same thing; the row says why',
};

const SECTIONS = [
  { value: 'all', label: 'All' },
  ...PAPERS.map(({ source }) => ({
    value: source,
    label: SOURCES[source].name.replace(' et al.', ''),
  })),
  { value: 'slips', label: 'Slips' },
];

export default function ClaimsTab(): ReactNode {
  const device = useDevice();
  const [rowOf, progress] = useRows();
  const [askedSection, askedVerdict] = [useParam('paper'), useParam('verdict')];
  const section = SECTIONS.find(({ value }) => value === askedSection)?.value ?? 'all';
  const verdict = VERDICTS.find((known) => known === askedVerdict);

  const papers = PAPERS.filter(({ source }) => section === source || section === 'all');
  const tallied = (section === 'slips' ? PAPERS : papers).flatMap(({ claims }) => claims);
  const shown = papers
    .map(({ source, claims }) => ({
      source,
      claims: claims.filter((claim) => !verdict || rowOf(claim)?.verdict === verdict),
    }))
    .filter(({ claims }) => claims.length > 0);
  const isDone = progress.done === progress.total;

  function toggle(chosen: Verdict): void {
    const paper = section === 'slips' ? undefined : askedSection;
    setParams({ verdict: chosen === verdict ? undefined : chosen, paper });
  }
  function open(paper: string): void {
    setParams({
      paper: paper === 'all' ? undefined : paper,
      verdict: paper === 'slips' ? undefined : verdict,
    });
  }

  return (
    <>
      {device !== DEFAULT_DEVICE && (
        <Notice kind="hint">
          Claims are always measured on the {DEFAULT_DEVICE.name}, so that every paper meets the
          same images. The other tabs use the {device.name}.
        </Notice>
      )}
      <div className={styles.tally} role="group" aria-label="Show only one verdict">
        {VERDICTS.map((each) => (
          <button
            key={each}
            type="button"
            aria-pressed={each === verdict}
            onClick={() => toggle(each)}
          >
            <b>{tallied.filter((claim) => rowOf(claim)?.verdict === each).length}</b>
            <VerdictMark verdict={each} />
            <small>{RULES[each]}</small>
          </button>
        ))}
      </div>

      <div className={styles.bar}>
        <Choice label="Paper" options={SECTIONS} value={section} onChange={open} />
        <Measuring progress={progress}>
          Measured in this browser, on our own code. Click a figure to see it on the chip.
        </Measuring>
        <Exports
          name="claims"
          disabled={!isDone}
          records={() => CLAIMS.flatMap((claim) => rowOf(claim) ?? [])}
        />
      </div>

      {shown.map((paper) => (
        <PaperCard key={paper.source} {...paper} rowOf={rowOf} />
      ))}
      {isDone && section !== 'slips' && shown.length === 0 && (
        <Notice kind="hint">No figure of this paper has the verdict “{verdict}”.</Notice>
      )}
      {(section === 'slips' || (section === 'all' && !verdict)) && <Slips rowOf={rowOf} />}
    </>
  );
}
