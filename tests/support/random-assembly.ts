/** Seeded random programs that avr-gcc takes without a warning. Nothing here reads the ISA table. */
import { DEFAULT_DEVICE } from '../../sim/device/devices.ts';
import { seededBytes } from './cores.ts';

const words = (text: string) => text.trim().split(/\s+/);

const BARE = words(`nop ret reti ijmp icall lpm elpm spm sleep wdr break
  sec sez sen sev ses seh set sei clc clz cln clv cls clh clt cli`);
const ONE_REGISTER = words('neg inc dec com lsr asr ror swap lsl rol tst clr push pop');
const TWO_REGISTERS = words('add adc sub sbc cp cpc cpse and or eor mov mul');
const BRANCHES = words(`brcs brcc brlo brsh breq brne brmi brpl brvs brvc brlt brge brhs brhc
  brts brtc brie brid`);
const OPERATORS = words('+ - * & | ^ ! == != <> < > <= >= && ||');
const CODE = words('.text .text .vectors .init0 .init3 .init9 .fini1 .text.a .text.b .lowtext');
const TABLES = words(
  '.progmem.data .progmem.gcc_sw_table .progmem .data .data.a .rodata .rodata.s',
);
const VARIABLES = words('.bss .bss.a .noinit');
const CONSTANTS = words('alpha Beta .Lgamma d_4 e.5');
const LABELS = 12;

const PRELUDE = String.raw`
#define WIDE 0x1234 + 1
#define BOTH (WIDE) * 2 /* unseen */
.macro pair low, constant=0x4321
  ldi \low, lo8(\constant)
  ldi \low+1, hi8(\constant)
.endm
.macro Bytes first:req, second=7 rest:vararg
m\@\()x: .byte (\first)&255, (\second)&255
 .irp item, \rest
  .ifnb \item
   .word (\item)&0xffff
  .endif
 .endr
.endm
.macro countdown n
 .if \n <= 0
  .exitm
 .endif
  .word \n, \@
  countdown "(\n - 1)"
.endm`;

export function randomProgram(seed: number | string, device = DEFAULT_DEVICE) {
  const lacking = [
    ...(device.architecture === 25 ? words('mul muls mulsu fmul fmuls fmulsu jmp call') : []),
    ...(device.architecture < 51 && device.architecture !== 6 ? ['elpm'] : []),
  ];
  const entropy = new Uint32Array(seededBytes(200_000, seed).buffer);
  let drawn = 0;
  const below = (count: number) => entropy[drawn++ % entropy.length] % count;
  const pick = <Item>(items: Item[]) => items[below(items.length)];
  const oneOf = (...makers: (() => string)[]) => pick(makers)();
  const several = (most: number, make: () => string, separator = '\n') =>
    Array.from({ length: 1 + below(most) }, make).join(separator);
  const gap = () => pick(['', '', ' ', '\t', ' /* c */ ']);
  const cased = (word: string) => (below(5) ? word : word.toUpperCase());

  const literal = (value: number) =>
    pick([
      `${value}`,
      `0x${value.toString(16)}`,
      `0${value.toString(8)}`,
      `0b${value.toString(2)}`,
    ]);
  const atom = () =>
    oneOf(
      () => literal(below(10)),
      () => literal(below(2 ** 32)),
      () => pick(["'a'", "'\\n'", "';'", '0xFEDCBA9876543210', 'WIDE', 'BOTH']),
      () => pick(CONSTANTS),
    );
  const expression = (depth = 3): string =>
    depth === 0
      ? atom()
      : oneOf(
          atom,
          () => `${pick(['-', '~', '!', '+'])}${gap()}${expression(depth - 1)}`,
          () => `(${expression(depth - 1)})`,
          () => `${expression(depth - 1)}${gap()}${pick(['<<', '>>', '/', '%'])}${1 + below(63)}`,
          () =>
            `${expression(depth - 1)}${gap()}${pick(OPERATORS)}${gap()}${expression(depth - 1)}`,
          () => `${expression(depth - 1)} ${pick(OPERATORS)} ${expression(depth - 1)}`,
        );
  const upTo = (mask: number) =>
    below(2) ? literal(below(mask + 1)) : `(${expression()})&${mask}`;
  /** For the operands that may wait for the linker. */
  const lateUpTo = (mask: number) =>
    below(4) ? upTo(mask) : `(late${below(3)}*3+${atom()})&${mask}`;
  const register = (first = 0, count = 32, step = 1) => {
    const number = first + step * below(count);
    const half = number >= 26 ? ['XYZ'[(number - 26) >> 1] + 'LH'[number & 1]] : [];
    return pick([cased(`r${number}`), `${number}`, `${number + 3}-3`, ...half]);
  };
  const codeLabel = () => `code${below(LABELS)}`;
  const address = () =>
    `${pick(['code', 'table', 'room'])}${below(LABELS)}${pick(['', '+3', ' - 0'])}`;
  const pointer = () => pick(words('X X+ -X Y Y+ -Y z z+ -z'));
  const displaced = () => `${pick(['Y', 'Z'])}${gap()}+${gap()}(${lateUpTo(63)})`;
  const byteOf = () => pick(['lo8', 'hi8', 'hh8']);
  const immediate = () =>
    oneOf(
      () => lateUpTo(255),
      () => `-${below(129)}`,
      () => `${pick([byteOf(), 'hlo8', 'hhi8'])}(${pick([address(), `0+${expression()}`])})`,
      () => `${byteOf()}(-(${pick([address(), expression()])}))`,
      () => `pm_${byteOf()}(${pick([codeLabel(), `-(${codeLabel()})`, literal(below(99999))])})`,
      () => `${byteOf()}(${pick([`pm(${codeLabel()})`, `-(pm(${codeLabel()}))`])})`,
    );
  const op = (mnemonics: string | string[], ...operands: string[]) => {
    const mnemonic = cased(pick(typeof mnemonics === 'string' ? words(mnemonics) : mnemonics));
    if (lacking.includes(mnemonic.toLowerCase())) return '  nop';
    return `  ${mnemonic} ${operands.join(`${gap()},${gap()}`)}`;
  };
  const near = () => pick(['.', `.+${2 * below(64)}`, `.-${2 * below(65)}`]);

  const instruction = () =>
    oneOf(
      () => op(BARE),
      () => op(ONE_REGISTER, register()),
      () => op(TWO_REGISTERS, register(), register()),
      () => op('ldi subi sbci cpi andi ori sbr', register(16, 16), immediate()),
      () => op('ldi', register(16, 16), immediate()),
      () => pick([op('cbr', register(16, 16), upTo(255)), op('ser', register(16, 16))]),
      () => op('adiw sbiw', pick([register(24, 4, 2), 'X', 'z']), lateUpTo(63)),
      () => op('movw', register(0, 16, 2), pick([register(0, 16, 2), 'Y'])),
      () => op('muls', register(16, 16), register(16, 16)),
      () => op('mulsu fmul fmuls fmulsu', register(16, 8), register(16, 8)),
      () => op('bst bld sbrc sbrs', register(), upTo(7)),
      () => op('bset bclr', upTo(7)),
      () => op('sbi cbi sbic sbis', lateUpTo(31), upTo(7)),
      () => pick([op('in', register(), lateUpTo(63)), op('out', lateUpTo(63), register())]),
      () => pick([op('ld', register(0, 26), pointer()), op('st', pointer(), register(0, 26))]),
      () => pick([op('ldd', register(), displaced()), op('std', displaced(), register())]),
      () => pick([op('lds', register(), address()), op('sts', upTo(0xffff), register())]),
      () => op('lpm elpm', register(0, 30), pick(['Z', 'Z+'])),
      () => op('jmp call', pick([codeLabel(), literal(2 * below(2 ** 22))])),
      () => op('rjmp rcall', pick([codeLabel(), near(), literal(2 * below(500))])),
      () => pick([op(BRANCHES, near()), op('brbs brbc', upTo(7), near())]),
      () => `1: ${op(BRANCHES, pick(['1b', '1f', '22f']))} $ 22: nop\n1:`,
      () => op('pair', `${16 + below(15)}`, pick([address(), '', 'constant=WIDE'])),
    ) + pick(['', '', ' ; a comment', ' // another']);

  // With a 3-byte program counter, pm() in a word makes the linker add a stub.
  const codePointer = () => (device.returnAddressBytes === 3 ? codeLabel() : `pm(${codeLabel()})`);
  const fill = () => pick(['', `, ${below(256)}`]);
  const data = () =>
    oneOf(
      () =>
        op(
          '.byte',
          several(4, () => pick([lateUpTo(255), `${byteOf()}(${address()})`]), ','),
        ),
      () => op('.word .short', lateUpTo(0xffff), address(), codePointer(), '.'),
      () => op('.long .int', lateUpTo(0xffffffff), address()),
      () => op('.quad', expression()),
      () =>
        op('.ascii .asciz .string', pick(['"a;b /* c */ $ WIDE"', '"é\\x41\\101\\"\\\\", "\\t"'])),
      () => `${op('.skip .space', `1+(${upTo(7)})`)}${fill()}`,
      () => op('.fill', `${below(3)}`, `${1 + below(8)}`, expression()),
      () => `${op('.balign', `${1 << below(5)}`)}${pick([fill(), `,,${below(6)}`])}`,
      () => `${op('.align .p2align', `${below(4)}`)}${fill()}`,
      () => `.org .+${below(5)}${fill()}`,
      () => `bytes ${several(5, () => `(${expression(1)})`, pick([',', ' , ']))}`,
      () => `bytes ${several(4, () => literal(below(300)), ' ')}`,
      () => `countdown ${below(4)}`,
      () => `7: .skip 1+${below(5)}\n8: .byte 8b-7b, (9f-7b)*2\n9:`,
    );

  const cCondition = (): string =>
    oneOf(
      () => `${below(4)} ${pick(words('+ - * & | ^ == != < >= && ||'))} ${cCondition()}`,
      () => `${pick(['!', '-', '~'])}(${cCondition()}) ${pick(['', '>> 1', '? 0 : 1', '< 1u'])}`,
      () => pick(['defined WIDE', 'defined(NARROW)', 'WIDE', 'NARROW', '__AVR_ARCH__ == 51']),
    );
  const condition = () =>
    oneOf(
      () => `${pick(words('.if .ifeq .ifne .iflt .ifle .ifgt .ifge'))} ${expression()}`,
      () => `${pick(['.ifdef', '.ifndef'])} ${pick([codeLabel(), 'alpha', 'late0'])}`,
      () => `${pick(['.ifc', '.ifnc'])} ${pick(['a', 'A'])}, a`,
    );
  const block = (simple: () => string, depth = 2): string => {
    const inner = () => several(3, () => block(simple, depth - 1));
    if (depth === 0 || below(3)) return simple();
    return oneOf(
      () =>
        `${pick(['.set @, ', '.equ @, ', '@ = ']).replace('@', pick(CONSTANTS))}${expression()}`,
      () =>
        `${condition()}\n${inner()}\n.elseif ${expression()}\n${inner()}\n.ELSE\n${inner()}\n.endif`,
      () => `#if ${cCondition()}\n${inner()}\n#elif ${cCondition()}\n${inner()}\n#endif`,
      () => `.rept ${below(3)}\n${inner()}\n.endr`,
      () => `.irp v${depth}, 1, 2 3\n.word \\v${depth}*10\n${inner()}\n.endr`,
      () => `.irpc c${depth}, 45\n.word \\c${depth}\n${inner()}\n.endr`,
    );
  };

  const pieces = Array.from({ length: LABELS }, (_, index) => [
    `.section ${pick(CODE)}, "ax", @progbits\ncode${index}:\n${several(8, () => block(instruction))}`,
    `.section ${pick(TABLES).replace(/.*(progmem|rodata).*/, '$&, "a"')}\ntable${index}: ${several(3, () => `\n${block(data)}`)}`,
    oneOf(
      () =>
        `.section ${pick(VARIABLES)}\n.balign ${1 << below(4)}\nroom${index}: .skip ${1 + below(9)}`,
      () => `.comm room${index}, ${1 + below(20)}${pick(['', ', 1', ', 4'])}`,
      () => `.lcomm room${index}, ${1 + below(9)}`,
      () => `.local room${index}\n.comm room${index}, ${1 + below(9)}${pick(['', ', 2'])}`,
    ),
  ]);
  const text = [
    PRELUDE,
    ...CONSTANTS.map((name) => `${name} = ${below(1000)}`),
    ...pieces.flat(),
    `late0 = late1 + 1\nlate1 = ${upTo(255)}\n.set late2, 5\n.set late2, 6\n`,
  ].join('\n');
  return below(4) ? text : `\uFEFF${text.replaceAll('\n', '\r\n')}`;
}
