import { Code, Download, Presentation, Share } from 'lucide-react';
import { useRef, useState } from 'react';
import type { ReactNode, RefObject } from 'react';
import { positionText } from '../../sim/debugger/position.ts';
import { messageOf } from '../../sim/errors.ts';
import { grouped } from '../../sim/text/numbers.ts';
import { currentlyShown, useShown } from '../debug/session/store.ts';
import { useOwnCores } from '../images/own-cores.ts';
import { Button } from '../ui/Button.tsx';
import { CopyButton } from '../ui/CopyButton.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Popup } from '../ui/Popup.tsx';
import { saveFile } from '../ui/save-file.ts';
import { embedCode } from './embed-code.ts';
import { startPresenting } from './mode.ts';
import { pictureFile, toPng } from './picture-file.ts';
import { shownParams } from './shown-link.ts';
import styles from './tools.module.css';

async function savePicture(figure: Element, format: 'svg' | 'png'): Promise<void> {
  const { core, view, trueOutput } = currentlyShown();
  const { cycle, scene } = view.moment;
  const position = positionText(view.recording.program, scene);
  const run = `${core?.id ?? ''}${trueOutput ? ' (a what-if)' : ''}`;
  const origin = `AVR Hash Lab · ${run} · ${position} · cycle ${grouped(cycle)}`;
  const file = await pictureFile(figure, origin);
  const name = `${core?.id ?? 'picture'}-cycle-${cycle}.${format}`;
  if (format === 'svg') saveFile(name, file.svg, 'image/svg+xml');
  else saveFile(name, await toPng(file), 'image/png');
}

function Sharing({ tools }: { tools: RefObject<HTMLElement | null> }): ReactNode {
  // All of what is shown, so that the code follows a chip that is playing.
  const id = useShown((shown) => shown).core?.id;
  const isOwn = useOwnCores(({ cores }) => cores.some((core) => core.id === id));
  const [problem, setProblem] = useState<string>();
  const code = embedCode(location.href, shownParams(), `AVR Hash Lab: ${id ?? ''}`);

  function save(format: 'svg' | 'png'): void {
    const figure = tools.current?.closest('section')?.querySelector('figure');
    if (!figure) return;
    setProblem(undefined);
    savePicture(figure, format).catch((error: unknown) =>
      setProblem(`The picture was not saved: ${messageOf(error)}. Try again.`),
    );
  }

  return (
    <div className={styles.sharing}>
      <h3>Save this picture</h3>
      <p className="muted">With its headline and fonts, in the colours of the present theme.</p>
      <div className={styles.row}>
        <Button icon={Download} onClick={() => save('svg')}>
          SVG
        </Button>
        <Button icon={Download} onClick={() => save('png')}>
          PNG
        </Button>
      </div>
      {problem && <Notice>{problem}</Notice>}
      <h3>Embed it in a course page</h3>
      {isOwn ? (
        <p className="muted">This core exists only in your browser, so others could not see it.</p>
      ) : (
        <>
          <p className="muted">Readers get this moment, and can step from it.</p>
          <textarea readOnly rows={4} aria-label="Embed code" className="mono" value={code} />
          <div className={styles.row}>
            <CopyButton icon={Code} text={() => code}>
              Copy the code
            </CopyButton>
          </div>
        </>
      )}
    </div>
  );
}

/** The far end of the picture's header: `children`, then the ways to take the picture to a class. */
export function PictureTools({ children }: { children: ReactNode }): ReactNode {
  const tools = useRef<HTMLDivElement>(null);
  const label = 'Save or embed';
  return (
    <div className={styles.row} ref={tools}>
      {children}
      <Popup
        label={label}
        trigger={
          <Button
            small
            look="quiet"
            icon={Share}
            data-key="i"
            label={label}
            title={`${label} (I)`}
          />
        }
      >
        <Sharing tools={tools} />
      </Popup>
      <Button
        small
        look="quiet"
        icon={Presentation}
        data-key="p"
        title="Show the picture alone, for a projector (P)"
        aria-label="Present"
        onClick={startPresenting}
      >
        <span className={styles.wideOnly}>Present</span>
      </Button>
    </div>
  );
}
