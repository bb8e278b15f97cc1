/** The loop that runs one trace after another without returning to JavaScript. */
import { moduleOf, NO_RESULT, OP, pushSigned, pushUnsigned, TRACE_TYPE } from './binary.ts';
import { HANDBACK, MEMORY } from './layout.ts';

/** Returns at `until`, at an address without a trace, or with a trace's `HANDBACK` added. */
export type Dispatch = (byteAddress: number, until: number) => number;

const [PC, UNTIL, SLOT] = [0, 1, 2];
const RETURN_PC_IF_SO = [OP.if, NO_RESULT, OP.localGet, PC, OP.return, OP.end];

// prettier-ignore
const BODY = [
  OP.loop, NO_RESULT,
    OP.localGet, PC, OP.localGet, UNTIL, OP.equal, ...RETURN_PC_IF_SO,
    OP.localGet, PC, OP.constant, ...pushSigned([], HANDBACK.unusualAccess - 1), OP.aboveUnsigned,
    ...RETURN_PC_IF_SO,
    OP.localGet, PC, OP.constant, 1, OP.shiftLeft, OP.load32, 0, ...pushUnsigned([], MEMORY.slots),
    OP.localTee, SLOT, OP.constant, 0, OP.equal, ...RETURN_PC_IF_SO,
    OP.localGet, SLOT, OP.callIndirect, TRACE_TYPE, 0, OP.localSet, PC,
    OP.br, 0,
  OP.end,
];

export const DISPATCHER = moduleOf({ parameters: 2, locals: 1, body: BODY, usesTable: true });
