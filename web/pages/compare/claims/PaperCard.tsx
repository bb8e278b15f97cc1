import type { ReactNode } from 'react';
import { figureText } from '../../../../sim/compare/claim.ts';
import type { Claim } from '../../../../sim/compare/claim.ts';
import { SOURCES } from '../../../../sim/compare/published.ts';
import type { Source, SourceId } from '../../../../sim/compare/published.ts';
import { Card } from '../parts/Card.tsx';
import { SortableTable } from '../parts/SortableTable.tsx';
import type { Column } from '../parts/SortableTable.tsx';
import styles from './claims.module.css';
import { Measured, VerdictMark } from './Figures.tsx';
import type { RowOf } from './use-rows.ts';

const CHANGE = new Intl.NumberFormat('en-US', {
  style: 'percent',
  signDisplay: 'exceptZero',
  minimumFractionDigits: 1,
});

function columnsFor(rowOf: RowOf, caveat = ''): Column<Claim>[] {
  function change(claim: Claim): number | undefined {
    const row = rowOf(claim);
    return row && row.measured / row.published - 1;
  }
  function changeText(claim: Claim): string {
    const share = change(claim);
    return share === undefined ? '' : CHANGE.format(share).replace('-', '−');
  }
  function verdict(claim: Claim): ReactNode {
    const row = rowOf(claim);
    return row && <VerdictMark verdict={row.verdict} />;
  }
  function counted(claim: Claim): string {
    // The card's head has the paper's caveat once for all of its rows.
    const remark = rowOf(claim)?.remark.replace(caveat, '') ?? claim.remark ?? '';
    return `${claim.measure.counted}. ${remark}`;
  }
  return [
    { title: 'Claim', value: ({ claim }) => claim, className: styles.claim },
    { title: 'Printed in', value: ({ place }) => place, className: styles.place },
    { title: 'Core', value: ({ core }) => core, className: styles.core },
    {
      title: 'Published',
      value: ({ published }) => published,
      cell: ({ published }) => figureText(published),
      numeric: true,
      className: styles.published,
    },
    {
      title: 'Ours',
      value: (claim) => rowOf(claim)?.measured,
      cell: (claim) => <Measured row={rowOf(claim)} />,
      numeric: true,
      className: styles.ours,
    },
    { title: 'Unit', value: ({ measure }) => measure.unit, className: styles.unit },
    { title: 'Change', value: change, cell: changeText, numeric: true, className: styles.change },
    {
      title: 'Verdict',
      value: (claim) => rowOf(claim)?.verdict,
      cell: verdict,
      className: styles.judged,
    },
    { title: 'What is counted', cell: counted, className: styles.counted },
  ];
}

interface PaperCardProps {
  source: SourceId;
  claims: Claim[];
  rowOf: RowOf;
}

export function PaperCard({ source, claims, rowOf }: PaperCardProps): ReactNode {
  const { name, title, conditions, caveat }: Source = SOURCES[source];
  return (
    <Card
      title={`${name}: ${title}`}
      note={
        <>
          {conditions} <strong>{caveat}</strong>
        </>
      }
    >
      <SortableTable
        label={`Claims of ${name}`}
        className={styles.table}
        columns={columnsFor(rowOf, caveat)}
        rows={claims}
        rowKey={({ claim }) => claim}
      />
    </Card>
  );
}
