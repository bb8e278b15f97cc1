import type { ReactNode } from 'react';
import { describeStop } from '../../../sim/chip/stop.ts';
import { addressName } from '../../../sim/debugger/meaning.ts';
import { outputName } from '../../../sim/run/program.ts';
import type { Program } from '../../../sim/run/program.ts';
import { sourceLineText } from '../../../sim/image/lookup.ts';
import { counted, grouped, hexByte, toHex } from '../../../sim/text/numbers.ts';
import { Button } from '../../ui/Button.tsx';
import { Notice } from '../../ui/Notice.tsx';
import pageStyles from '../Workbench.module.css';
import { jumpTo } from '../session/moves.ts';
import { useShown } from '../session/store.ts';
import { leaveWhatIf } from '../session/what-if.ts';

const EDITS_NAMED = 3;
const DIGEST_BYTES_SHOWN = 6;

function editsText({ edits, device }: Program): string {
  const named = edits
    .slice(0, EDITS_NAMED)
    .map(
      ({ cycle, address, value }) =>
        `${addressName(device, address)} = ${hexByte(value)} at cycle ${grouped(cycle)}`,
    );
  const rest = edits.length - named.length;
  return named.join(', ') + (rest > 0 ? ` and ${counted(rest, 'more change')}` : '');
}

function outcomeText(noun: string, output: Uint8Array, trueOutput: Uint8Array): string {
  // The true run has none if the user stopped it early.
  if (trueOutput.length === 0) return '';
  if (toHex(output) === toHex(trueOutput)) return `The ${noun} stays the same.`;
  const start = (digest: Uint8Array): string => `${toHex(digest.subarray(0, DIGEST_BYTES_SHOWN))}…`;
  return `The ${noun} becomes ${start(output)} instead of ${start(trueOutput)}`;
}

/** What sets this run apart from an ordinary one: a what-if, or an early stop. */
export function RunNotices(): ReactNode {
  const {
    program,
    stop,
    output,
    runner,
    timeline,
    isCutShort: byUser,
  } = useShown(({ view }) => view.recording);
  const trueOutput = useShown((shown) => shown.trueOutput);
  return (
    <>
      {trueOutput && (
        <div className={pageStyles.whatIf}>
          <Notice
            kind="hint"
            actions={
              <Button small title="Leave the what-if (X)" onClick={leaveWhatIf}>
                Back to the true run
              </Button>
            }
          >
            <strong>What-if:</strong> {editsText(program)}.{' '}
            {!stop &&
              output.length > 0 &&
              outcomeText(outputName(program).toLowerCase(), output, trueOutput)}
          </Notice>
        </div>
      )}
      {stop && (
        <Notice
          kind={byUser || (program.fromReset && stop.reason !== 'fault') ? 'hint' : 'problem'}
          actions={
            <Button small onClick={() => jumpTo(Infinity)}>
              Go there
            </Button>
          }
        >
          This run stops at cycle {grouped(timeline.totalCycles)}.{' '}
          {byUser
            ? 'You stopped it there.'
            : describeStop(stop, runner.chip, sourceLineText(program.debug, stop.byteAddress))}
        </Notice>
      )}
    </>
  );
}
