import { useState } from 'react';
import type { ReactNode } from 'react';
import { useLinkStore } from '../state/link/link-store.ts';
import { useMode } from '../state/link/mode.ts';
import { Notice } from '../ui/Notice.tsx';
import styles from './App.module.css';
import { ExerciseNotice } from './ExerciseNotice.tsx';
import { Header } from './Header.tsx';
import { HeaderToolsSlot } from '../ui/HeaderTools.tsx';
import { Loading } from '../state/catalogue/Loading.tsx';
import { PAGES } from './pages.ts';
import { UpdateNotice } from './UpdateNotice.tsx';

export function App(): ReactNode {
  const path = useLinkStore(({ link }) => link.page);
  const damage = useLinkStore(({ link }) => link.damage);
  const [toolsSlot, setToolsSlot] = useState<HTMLElement | null>(null);
  const mode = useMode();
  const known = PAGES.find((page) => page.path === path);
  const page = known ?? PAGES[0];
  const problem = known
    ? damage
    : `There is no page "${path.slice(0, 60)}". This is the ${page.title} page.`;

  return (
    <div className={styles.app}>
      <title>{`${page.title} · AVR Hash Lab`}</title>
      <Header page={page.path} toolsRef={setToolsSlot} hidden={mode !== undefined} />
      <main className={styles.page}>
        {!mode && <UpdateNotice />}
        <ExerciseNotice page={page.path} />
        {problem && (
          <div className={styles.message}>
            <Notice>{problem}</Notice>
          </div>
        )}
        <HeaderToolsSlot value={toolsSlot}>
          <Loading>
            <page.Component />
          </Loading>
        </HeaderToolsSlot>
      </main>
    </div>
  );
}
