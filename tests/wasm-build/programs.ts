/** Seeded random programs and states, shaped so that they run for a while before they fault. */
import { DATA_BYTES, RAMPZ, SPH, SPL, SREG, writePair } from '../../sim/device/memory-map.ts';
import { encode, formsOn, imageOfWords, randomSource } from '../support/instructions.ts';

const formsWhere = (wanted) => formsOn().filter(wanted);
const ARITHMETIC = formsWhere(({ flow, memory }) => flow === 'next' && !memory);
const SKIPS = formsWhere(({ flow }) => flow === 'skip');
const POINTED = formsWhere(({ mnemonic }) => ['ld', 'ldd', 'st', 'std'].includes(mnemonic));
const FLASH_READS = formsWhere(({ memory }) => memory === 'flash');
const EDGE_BYTES = [0, 0, 1, 0x0f, 0x10, 0x7f, 0x80, 0xfe, 0xff, 0xff];
const EDGE_ADDRESSES = [0, 26, 30, RAMPZ, SPL, SREG, 0xc8, 0xff, 0x100, 0x10c8, 0x10ff, 0xffff];
/** No ordinary piece writes it, so counted loops end. */
const COUNTER = 23;

class Writer {
  words: number[] = [];
  /** Fix-ups that need the addresses of the subroutines or the program's length. */
  later: ((routines: number[]) => void)[] = [];

  constructor(
    readonly below: (limit: number) => number,
    /** In every thousand pieces, how many may go anywhere or touch anything. */
    readonly wildness: number,
  ) {}

  pick(items) {
    return items[this.below(items.length)];
  }

  wild() {
    return this.below(1000) < this.wildness;
  }

  byte() {
    return this.below(2) ? this.pick(EDGE_BYTES) : this.below(256);
  }

  put(form, fields = {}) {
    this.words.push(...encode(form, fields));
  }

  /** Leaves room for an instruction whose fields are known only at the end. */
  putLater(form, fieldsAt) {
    const at = this.words.length;
    this.put(form);
    this.later.push((routines) => {
      encode(form, fieldsAt(at, routines)).forEach(
        (word, index) => (this.words[at + index] = word),
      );
    });
  }

  loadPair(register, value) {
    this.put('ldi', { d: register - 16, k: value & 0xff });
    this.put('ldi', { d: register - 15, k: value >> 8 });
  }

  /** Mostly a few registers, so that results feed each other. */
  register() {
    return this.wild() ? this.below(32) : this.pick([0, 1, 2, 3, 16, 17, 18, 19, 24, 25]);
  }

  arithmetic() {
    const form = this.pick(ARITHMETIC);
    const field = (letter) => {
      const { base = 0, scale = 1 } = form.operands.find((each) => each.field === letter) ?? {};
      return Math.max(0, this.register() - base) / scale;
    };
    this.put(form, { d: field('d'), r: field('r'), k: this.byte(), b: this.below(8) });
  }

  pointer() {
    const register = this.pick([26, 28, 30]);
    const distance = this.below(80) - 40;
    const address = this.wild() ? this.pick(EDGE_ADDRESSES) : 0x300 + this.below(0x800);
    this.pick([
      () => this.loadPair(register, address),
      () => this.put(this.pick(['adiw', 'sbiw']), { d: (register - 24) / 2, k: this.below(20) }),
      () => this.put('mov', { d: register, r: this.register() }),
      () => this.put('movw', { d: register / 2, r: 13 + this.below(3) }),
      () => {
        this.put('subi', { d: register - 16, k: distance & 0xff });
        if (this.below(4) === 0) this.access();
        this.put('sbci', { d: register - 15, k: (distance >> 8) & 0xff });
      },
      () => {
        this.loadPair(16, distance & 0xffff);
        this.put('add', { d: register, r: 16 });
        this.put('adc', { d: register + 1, r: 17 });
      },
    ])();
  }

  access() {
    const fields = { d: this.register(), r: this.register(), b: this.below(8) };
    const io = this.wild() ? this.below(64) : this.pick([0x3f, 0x3b, 0, 1]);
    const fixed = this.wild() ? this.pick(EDGE_ADDRESSES) : this.pick([2, 17, SREG, 0x80, 0x400]);
    const kind = this.below(10);
    if (kind < 6) this.put(this.pick(POINTED), { ...fields, k: this.below(64) });
    else if (kind < 7) this.put(this.pick(FLASH_READS), fields);
    else if (kind < 8) this.put(this.pick(['lds', 'sts']), { ...fields, k: fixed });
    else this.put(this.pick(['in', 'out', 'sbi', 'cbi']), { ...fields, k: io });
  }

  /** As avr-gcc makes room on the stack, or gives it back. */
  moveStack(mnemonic) {
    this.put('in', { d: 28, k: SPL - 0x20 });
    this.put('in', { d: 29, k: SPH - 0x20 });
    this.put(mnemonic, { d: 2, k: 5 });
    this.put('out', { r: 29, k: SPH - 0x20 });
    this.put('out', { r: 28, k: SPL - 0x20 });
    this.loadPair(28, 0x700);
  }

  branch(distance) {
    return encode(this.pick(['brbs', 'brbc']), { b: this.below(8), k: distance })[0];
  }

  /** Anything at all: any opcode, or a jump to any word, the second of an instruction included. */
  anything() {
    const anywhere = () => this.below(this.words.length + 1);
    this.pick([
      () => this.words.push(this.below(0x10000)),
      () => this.words.push(this.branch(-this.below(30))),
      () => this.words.push(this.branch(this.below(30))),
      () => this.putLater(this.pick(['jmp', 'call']), () => ({ k: anywhere() })),
      () => this.put(this.pick(['push', 'pop', 'rcall', 'ret', 'reti'])),
      () => {
        this.loadPair(30, anywhere());
        this.put(this.pick(['ijmp', 'icall']));
      },
    ])();
  }

  call(firstCallee) {
    const callee = (routines) => routines[firstCallee + this.below(routines.length - firstCallee)];
    if (this.below(3)) this.putLater('rcall', (at, routines) => ({ k: callee(routines) - at - 1 }));
    else this.putLater('call', (_, routines) => ({ k: callee(routines) }));
    // A subroutine may return to the instruction after this one.
    this.arithmetic();
  }

  piece(depth, firstCallee) {
    const kind = this.below(depth > 2 ? 80 : 100);
    const inner = () => this.pieces(1 + this.below(5), depth + 1, firstCallee);
    if (this.wild()) this.anything();
    else if (kind < 45) this.arithmetic();
    else if (kind < 65) this.access();
    else if (kind < 74) this.pointer();
    else if (kind < 80) {
      this.put(this.pick(SKIPS), { d: this.register(), r: this.register(), b: this.below(8) });
      this.pick([this.access, this.arithmetic]).call(this);
    } else if (kind < 86) {
      const at = this.words.push(0);
      inner();
      this.words[at - 1] = this.branch(Math.min(63, this.words.length - at));
    } else if (kind < 91) {
      this.put('push', { r: COUNTER });
      this.put('ldi', { d: COUNTER - 16, k: 1 + this.below(6) });
      const top = this.words.length;
      inner();
      this.put('dec', { d: COUNTER });
      if (this.words.length - top < 63) this.put('brbc', { b: 1, k: top - this.words.length - 1 });
      this.put('pop', { d: COUNTER });
    } else if (kind < 93) {
      this.moveStack('sbiw');
      inner();
      this.moveStack('adiw');
    } else if (firstCallee < ROUTINES) this.call(firstCallee);
  }

  pieces(count, depth, firstCallee) {
    for (let done = 0; done < count; done++) this.piece(depth, firstCallee);
  }

  routine(index) {
    const start = this.words.length;
    this.pieces(1 + this.below(this.pick([8, 8, 60])), 1, index + 1);
    if (this.below(4) === 0) {
      // Adds one word to the return address.
      for (const d of [25, 24]) this.put('pop', { d });
      this.put('adiw', { d: 0, k: 1 });
      for (const r of [24, 25]) this.put('push', { r });
    }
    this.put(this.below(8) ? 'ret' : 'reti');
    return start;
  }
}

const ROUTINES = 4;

/** A main part that ends in BREAK or starts again, then its subroutines. */
export function randomProgram(seed: number, wildness: number) {
  const writer = new Writer(randomSource(seed), wildness);
  for (const register of [26, 28, 30]) writer.loadPair(register, 0x500 + writer.below(0x400));
  writer.pieces(writer.pick([5, 30, 30, 200]), 0, 0);
  writer.put(writer.pick(['break', 'jmp', 'jmp']));
  const routines = Array.from({ length: ROUTINES }, (_, index) => writer.routine(index));
  for (const fix of writer.later) fix(routines);

  const data = Uint8Array.from({ length: DATA_BYTES }, () => writer.byte());
  writePair(data, SPL, writer.pick([0x10ff, 0x10ff, 0x1002, 0xf08]));
  return { image: imageOfWords(writer.words), data, stackLimit: writer.pick([0x100, 0xf00, 0]) };
}
