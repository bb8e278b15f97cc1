import { useMemo, useState } from 'react';
import type { ReactNode } from 'react';
import { attempt } from '../../../sim/errors.ts';
import { engineName } from '../../../sim/chip/engine-name.ts';
import { parseExpected } from '../../../sim/input/expected-digest.ts';
import { useDevice } from '../../state/link/chip.ts';
import { messageParams, setMessage, useJob } from '../../state/link/job.ts';
import { useLinkStore, useParam } from '../../state/link/link-store.ts';
import { fitsInLink, formatLink } from '../../../sim/text/link.ts';
import { MessageEditor } from '../../state/message/MessageEditor.tsx';
import { FileDrop } from '../../ui/FileDrop.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { Blocks } from './Blocks.tsx';
import { CoreCard } from './CoreCard.tsx';
import { CostCard } from './CostCard.tsx';
import { DigestCard } from './DigestCard.tsx';
import { ExactBytes } from './ExactBytes.tsx';
import { FileList } from './FileList.tsx';
import { hashWork, warmUp } from './hash-work.ts';
import layout from '../../ui/page.module.css';
import type { Subject } from './subject.ts';
import { useFiles } from './use-files.ts';
import { resultOf, useQueue } from './use-queue.ts';

warmUp(useLinkStore.getState().link.params.core);

function presentAddress(core: string): string {
  const { page, params } = useLinkStore.getState().link;
  return new URL(formatLink({ page, params: { ...params, core } }), location.href).href;
}

export default function HashPage(): ReactNode {
  const job = useJob();
  const { core, unfit, typed, message } = job;
  const device = useDevice();
  const outputBytes = unfit ? undefined : job.outputBytes.value;
  const engineParam = useParam('engine');
  const engine = attempt(() => engineName(engineParam));
  const files = useFiles();
  const [expectedText, setExpectedText] = useState('');

  const typedSubject = useMemo(() => message.value && { content: message.value }, [message]);
  const subject: Subject | undefined = files.selected ?? typedSubject;
  const work = useMemo(
    () => (outputBytes === undefined ? undefined : hashWork(core, outputBytes, engine.value)),
    [core, outputBytes, engine.value],
  );
  const queue = useQueue(files.selected ? files.all : subject ? [subject] : [], work);
  const outcome = subject && work && queue.outcomeOf(subject);
  const result = resultOf(outcome);
  const expected = useMemo(
    () => attempt(() => (outputBytes ? parseExpected(expectedText, core, outputBytes) : [])),
    [expectedText, core, outputBytes],
  );
  const isLinkable = useMemo(() => fitsInLink(messageParams(typed)), [typed]);

  return (
    <div className={layout.page}>
      <header className={layout.intro}>
        <h1>Hash on an 8-bit chip, and count every cycle</h1>
        <p>
          Each digest comes from AVR code on an {device.name}, emulated in your browser. The cores
          are new implementations of the papers’ methods, not the authors’ code.
        </p>
      </header>

      <div className={layout.column}>
        <CoreCard job={job} />
        <section className={layout.card} aria-label="Input">
          {files.selected ? (
            <FileList files={files} queue={queue} expected={expected.value ?? []} />
          ) : (
            <MessageEditor
              typed={typed}
              problem={message.problem}
              onChange={setMessage}
              autoFocus={false}
            />
          )}
          {!files.selected && message.value && !isLinkable && (
            <Notice kind="hint">
              This message is too long for a link, so the address leaves it out and a reload loses
              it.
            </Notice>
          )}
          {subject && !subject.isFolder && <ExactBytes subject={subject} />}
          <FileDrop verb="hash" onFiles={files.add} />
        </section>
      </div>

      <div className={layout.column}>
        {!unfit && (
          <DigestCard
            core={core}
            outputBytes={outputBytes}
            fileName={files.selected?.content.name}
            address={isLinkable && !files.selected ? () => presentAddress(core.id) : undefined}
            outcome={outcome}
            queue={queue}
            expected={{ ...expected, text: expectedText, onChange: setExpectedText }}
          />
        )}
        {!unfit && <CostCard core={core} result={result} engine={engine} />}
      </div>

      {subject && outputBytes !== undefined && (
        <Blocks
          core={core}
          subject={subject}
          typed={files.selected ? undefined : typed}
          outputBytes={outputBytes}
          isHashed={result !== undefined}
        />
      )}
    </div>
  );
}
