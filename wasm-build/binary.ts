/** The little of WebAssembly's binary format that the engine needs. Every value is an i32. */

export const OP = {
  loop: 0x03,
  if: 0x04,
  end: 0x0b,
  br: 0x0c,
  return: 0x0f,
  callIndirect: 0x11,
  select: 0x1b,
  localGet: 0x20,
  localSet: 0x21,
  localTee: 0x22,
  load32: 0x28,
  load8: 0x2d,
  store32: 0x36,
  store8: 0x3a,
  constant: 0x41,
  equal: 0x46,
  unequal: 0x47,
  less: 0x48,
  aboveUnsigned: 0x4b,
  add: 0x6a,
  subtract: 0x6b,
  multiply: 0x6c,
  and: 0x71,
  or: 0x72,
  xor: 0x73,
  shiftLeft: 0x74,
  shiftRight: 0x76,
  unreachable: 0x00,
} as const;

/** The type of a block that leaves nothing on the stack. */
export const NO_RESULT = 0x40;
/** Every module declares `() -> i32`, the type of a trace, under this index. */
export const TRACE_TYPE = 0;

export const MODULE_HEADER = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];

const I32 = 0x7f;
const FUNCTION = 0x60;
const FUNCTION_REFERENCE = 0x70;
const SECTION = { type: 1, import: 2, function: 3, export: 7, code: 10 };
const KIND = { function: 0, table: 1, memory: 2 };
const ANY_SIZE = [0, 0];

/** Appends `value` in unsigned LEB128. */
export function pushUnsigned(bytes: number[], value: number): number[] {
  let rest = value;
  for (; rest > 0x7f; rest >>>= 7) bytes.push((rest & 0x7f) | 0x80);
  bytes.push(rest);
  return bytes;
}

/** Appends `value` in signed LEB128. */
export function pushSigned(bytes: number[], value: number): number[] {
  let rest = value;
  for (; rest > 0x3f || rest < -0x40; rest >>= 7) bytes.push((rest & 0x7f) | 0x80);
  bytes.push(rest & 0x7f);
  return bytes;
}

function sized(bytes: number[]): number[] {
  return pushUnsigned([], bytes.length).concat(bytes);
}

function name(text: string): number[] {
  return sized(Array.from(text, (letter) => letter.charCodeAt(0)));
}

function section(id: number, items: number[][]): number[] {
  return [id].concat(sized([items.length].concat(...items)));
}

function functionType(parameters: number): number[] {
  return [FUNCTION, ...sized(new Array<number>(parameters).fill(I32)), 1, I32];
}

export interface FunctionCode {
  parameters: number;
  locals: number;
  /** Instructions that leave by `return` on every path. */
  body: number[];
  usesTable?: boolean;
}

/** A module that imports `host.memory` (and `host.table`) and exports one function, `run`. */
export function moduleOf(code: FunctionCode): Uint8Array<ArrayBuffer> {
  const imports = [[...name('host'), ...name('memory'), KIND.memory, ...ANY_SIZE]];
  if (code.usesTable) {
    imports.push([...name('host'), ...name('table'), KIND.table, FUNCTION_REFERENCE, ...ANY_SIZE]);
  }
  const locals = [1, ...pushUnsigned([], code.locals), I32];
  const ending = [OP.unreachable, OP.end];
  const functionBytes = locals.length + code.body.length + ending.length;
  const functionHead = [1, ...pushUnsigned([], functionBytes)];
  const head = [
    ...MODULE_HEADER,
    ...section(SECTION.type, [functionType(0), functionType(code.parameters)]),
    ...section(SECTION.import, imports),
    ...section(SECTION.function, [[code.parameters === 0 ? TRACE_TYPE : TRACE_TYPE + 1]]),
    ...section(SECTION.export, [[...name('run'), KIND.function, 0]]),
    // The body is long, so this section is framed without copying it.
    ...pushUnsigned([SECTION.code], functionHead.length + functionBytes),
    ...functionHead,
    ...locals,
  ];
  const bytes = new Uint8Array(head.length + code.body.length + ending.length);
  bytes.set(head);
  bytes.set(code.body, head.length);
  bytes.set(ending, head.length + code.body.length);
  return bytes;
}
