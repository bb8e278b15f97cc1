/** What kind of work an instruction does. */
import type { Instruction } from '../isa/decode.ts';
import type { Form } from '../isa/form.ts';

const MNEMONICS = {
  load: 'ld ldd lds pop',
  store: 'st std sts push',
  'flash load': 'lpm elpm',
  logic: 'and andi or ori eor com',
  arithmetic: 'add adc adiw sub subi sbc sbci sbiw inc dec neg cp cpc cpi',
  'shift or bit': 'lsr asr ror swap bst bld bset bclr',
  multiply: 'mul muls mulsu fmul fmuls fmulsu',
  move: 'mov movw ldi',
  'branch or jump': 'brbs brbc cpse sbrc sbrs sbic sbis rjmp jmp ijmp eijmp',
  'call or return': 'call rcall icall eicall ret reti',
  'I/O': 'in out sbi cbi',
};

export type Kind = keyof typeof MNEMONICS | 'other';

const BY_MNEMONIC = new Map(
  Object.entries(MNEMONICS).flatMap(([kind, mnemonics]) =>
    mnemonics.split(' ').map((mnemonic) => [mnemonic, kind as Kind]),
  ),
);

/** LSL and ROL have no opcodes of their own: they add a register to itself. */
function isLeftShift({ mnemonic }: Form, d: number, r: number): boolean {
  return d === r && (mnemonic === 'add' || mnemonic === 'adc');
}

/** Without an instruction, the step is the host's CALL. */
export function kindOf(instruction: Instruction | undefined): Kind {
  if (!instruction) return 'call or return';
  const { form, d, r } = instruction;
  return isLeftShift(form, d, r) ? 'shift or bit' : (BY_MNEMONIC.get(form.mnemonic) ?? 'other');
}
