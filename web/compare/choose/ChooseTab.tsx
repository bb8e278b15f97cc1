import type { ReactNode } from 'react';
import type { Core } from '../../../sim/image/manifest.ts';
import { useManifest } from '../../images/use-manifest.ts';
import { Card } from '../parts/Card.tsx';
import { Exports } from '../parts/Exports.tsx';
import { SortableTable } from '../parts/SortableTable.tsx';
import type { Column } from '../parts/SortableTable.tsx';

const COLUMNS: Column<Core>[] = [
  { title: 'Core', value: ({ id }) => id },
  { title: 'Flash', value: ({ flashBytes }) => flashBytes, numeric: true },
];

export default function ChooseTab(): ReactNode {
  const { cores } = useManifest();
  const records = cores.map(({ id, flashBytes }) => ({ id, flashBytes }));
  return (
    <Card title="Cores" tools={<Exports name="cores" records={() => records} />}>
      <SortableTable label="Cores" columns={COLUMNS} rows={cores} rowKey={({ id }) => id} />
    </Card>
  );
}
