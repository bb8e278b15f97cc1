import { Command } from 'cmdk';
import { Check, ChevronDown } from 'lucide-react';
import { useState } from 'react';
import type { ReactNode } from 'react';
import type { Core } from '../../../sim/image/manifest.ts';
import { causesOf, useBuilds } from '../../state/catalogue/on-chip.ts';
import { searchCores } from '../../../sim/input/core-search.ts';
import { useManifest } from '../../state/catalogue/use-manifest.ts';
import { useDevice } from '../../state/link/chip.ts';
import { Button } from '../../ui/Button.tsx';
import { Popup } from '../../ui/Popup.tsx';
import styles from './CorePicker.module.css';

export const STANDINGS: Record<Core['standing'], string> = {
  standard: 'standard',
  broken: 'broken',
  study: 'for study only',
};

interface CorePickerProps {
  core: Core;
  onChange: (core: Core) => void;
  /** The only cores to offer, on a page that stays on the default chip. */
  ids?: string[];
  /** For a page that opens the list by other means too. */
  popup?: { open: boolean; onOpenChange: (open: boolean) => void };
}

export function CorePicker({ core: chosen, ids, onChange, popup }: CorePickerProps): ReactNode {
  const offered = useManifest().cores.filter(({ id }) => ids?.includes(id) ?? true);
  const [search, setSearch] = useState('');
  const cores = searchCores(offered, search);
  const [ownOpen, setOwnOpen] = useState(false);
  const { open, onOpenChange: setOpen } = popup ?? { open: ownOpen, onOpenChange: setOwnOpen };
  const device = useDevice();
  // Only a build tells whether a core fits, so that waits until the list is opened.
  const builds = useBuilds(open && !ids ? offered : []);
  const causes = new Map(
    builds.result?.map(({ core, unfit }) => [core.id, unfit && causesOf(unfit)]),
  );
  if (!open && search !== '') setSearch('');
  const algorithms = cores.filter(
    (core, index) => cores.findIndex(({ algorithm }) => algorithm === core.algorithm) === index,
  );
  const title = `${chosen.algorithmTitle} · ${chosen.variantTitle}`;

  const option = (core: Core): ReactNode => (
    <Command.Item
      key={core.id}
      className={styles.core}
      value={core.id}
      onSelect={() => {
        setOpen(false);
        onChange(core);
      }}
    >
      <span>{core.id === chosen.id && <Check size={14} aria-label="chosen" />}</span>
      <span>{core.variantTitle}</span>
      <code>{core.id}</code>
      {causes.get(core.id) ? (
        <p className={styles.unfit}>
          Not on the {device.name}. {causes.get(core.id)}
        </p>
      ) : (
        <p>{core.summary}</p>
      )}
    </Command.Item>
  );

  const trigger = (
    <Button className={styles.trigger} aria-label={`Core: ${title}`}>
      <span>{title}</span>
      <ChevronDown aria-hidden />
    </Button>
  );

  return (
    <Popup label="Choose a core" trigger={trigger} open={open} onOpenChange={setOpen}>
      <Command label="Find a core" defaultValue={chosen.id} shouldFilter={false}>
        <Command.Input
          className={styles.search}
          placeholder="Find a core"
          value={search}
          onValueChange={setSearch}
        />
        {!builds.result && (
          <p className={styles.status} role="status">
            {builds.problem ?? `Finding out what fits the ${device.name}…`}
          </p>
        )}
        <Command.List className={styles.list}>
          <Command.Empty>No core has that name.</Command.Empty>
          {algorithms.map(({ algorithm, algorithmTitle, specification, standing }) => (
            <Command.Group
              key={algorithm}
              value={algorithm}
              heading={
                <>
                  {algorithmTitle}
                  <small>
                    {specification} · {STANDINGS[standing]}
                  </small>
                </>
              }
            >
              {cores.filter((core) => core.algorithm === algorithm).map(option)}
            </Command.Group>
          ))}
        </Command.List>
      </Command>
    </Popup>
  );
}
