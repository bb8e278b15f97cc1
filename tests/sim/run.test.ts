/** The one loop, and the observers that analyses are built from. */
import { expect, test } from 'vitest';
import { assemble } from '../../sim/assembler/assemble.ts';
import { momentAt } from '../../sim/debugger/moment.ts';
import { openRecording, record, recordRun } from '../../sim/debugger/recording.ts';
import { seek, touching } from '../../sim/debugger/seek.ts';
import { WRITE } from '../../sim/debugger/touches.ts';
import { DEVICES } from '../../sim/device/devices.ts';
import { onCallOf, onReturn, StackExtent } from '../../sim/run/observers.ts';
import { callsProgram } from '../../sim/run/program.ts';
import { Runner } from '../../sim/run/runner.ts';
import { finish } from '../../sim/task.ts';
import { succeeded } from '../support/assembly.ts';
import { programOf } from '../support/recordings.ts';

function twiceProgram(device) {
  const source = `
      ldi r16, hi8(${device.ramEnd})
      out 0x3e, r16
      ldi r16, lo8(${device.ramEnd})
      out 0x3d, r16
    ready: rjmp ready
    twice: rcall once
      rjmp once
    once: push r0
      pop r0
      ret`;
  const { image, symbols } = succeeded(assemble('main.S', () => source));
  const at = (label) => symbols.find(({ name }) => name === label).value;
  const layout = {
    chip: device.id,
    code: { ready: at('ready'), block: at('once') },
    data: { staticEnd: device.sramStart, context: device.sramStart },
  };
  const call = { name: 'twice', entry: at('twice'), args: [] };
  return callsProgram(layout, { image }, [call, call]);
}

test.each(DEVICES)('calls are timed and the stack is measured on the $name', (device) => {
  const program = twiceProgram(device);
  const [inner, outer, stack] = [[], [], new StackExtent()];
  finish(
    new Runner(program).runToEnd([
      onCallOf(program.blockEntry, () => (cycles) => inner.push(cycles)),
      onReturn((_, cycles) => outer.push(cycles)),
      stack,
    ]),
  );
  // From the instruction set manual.
  const [call, rcall, ret] = { 25: [3, 3, 4], 6: [5, 4, 5] }[device.architecture] ?? [4, 3, 4];
  expect(inner).toEqual(Array(4).fill(call + 4 + ret));
  expect(outer).toEqual(Array(2).fill(call + rcall + 2 + 2 * (4 + ret)));
  expect(device.ramEnd + 1 - stack.lowest).toBe(2 * device.returnAddressBytes + 1);
});

test('observers hear of every step once, and of one that faults only beforehand', () => {
  const program = twiceProgram(DEVICES[0]);
  const heard = [];
  const runner = new Runner({ ...program, calls: [{ name: 'wild', entry: 0x400, args: [] }] });
  const run = runner.runToEnd([
    {
      before: ({ byteAddress }) => heard.push(`before ${byteAddress}`),
      after: ({ call }) => heard.push(`after ${call?.name}`),
    },
  ]);
  expect(() => finish(run)).toThrow('erased flash');
  expect(heard).toEqual(['before 8', 'after wild', 'before 1024']);
});

test('a recording that has been sent to another thread answers as the original does', () => {
  const program = programOf('sha256-asm', 'abc');
  const [own, sent] = [
    finish(record(program)),
    openRecording(structuredClone(finish(recordRun(program)))),
  ].map((recording) => {
    const { start } = recording.timeline.rounds(recording.timeline.block(0))[40];
    const written = finish(seek(recording, start, -1, touching([program.contextAddress], WRITE)));
    return { start, written, moment: momentAt(recording, start) };
  });
  expect(own.written).toBeGreaterThan(0);
  expect(sent).toEqual(own);
});
