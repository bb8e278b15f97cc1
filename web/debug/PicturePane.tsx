import { use } from 'react';
import type { ReactNode } from 'react';
import type { Core } from '../../sim/image/manifest.ts';
import { setParams, useParam } from '../link/link-store.ts';
import { loadPicture } from '../pictures/registry.ts';
import { Button } from '../ui/Button.tsx';
import { Choice } from '../ui/Choice.tsx';
import { Pane } from './Pane.tsx';
import { jumpTo } from './session/moves.ts';
import { select, useDebugger, useShown, useView } from './session/store.ts';

export function PicturePane(): ReactNode {
  const core = useShown((shown) => shown.core);
  return core && <CorePicture core={core} />;
}

function CorePicture({ core }: { core: Core }): ReactNode {
  const view = useView();
  const selection = useDebugger((state) => state.selection);
  const wanted = useParam('view');
  const tabs = use(loadPicture(core)).tabsFor(core, view);
  const index = Math.max(
    0,
    tabs.findIndex(({ id }) => id === wanted),
  );
  const { id, Component } = tabs[index];
  const show = (tab: string): void => setParams({ view: tab === tabs[0].id ? undefined : tab });
  const options = tabs.map((tab) => ({ value: tab.id, label: tab.label }));

  return (
    <Pane
      title="Picture"
      hideTitle={tabs.length > 1}
      controls={
        tabs.length > 1 && (
          <Choice small label="Picture" options={options} value={id} onChange={show} />
        )
      }
      aside={
        selection && (
          <Button small look="quiet" title="Select nothing (Esc)" onClick={() => select(undefined)}>
            <span style={{ color: 'var(--selected)' }}>Selected: {selection.label}</span> ✕
          </Button>
        )
      }
    >
      <button hidden data-key="v" onClick={() => show(tabs[(index + 1) % tabs.length].id)} />
      <Component core={core} view={view} selection={selection} onSelect={select} onJump={jumpTo} />
    </Pane>
  );
}
