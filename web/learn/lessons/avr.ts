import { REGISTER_COUNT } from '../../../sim/chip/memory-map.ts';
import { editorLink, guessNumber, hashing, percent, say, sum } from '../lesson.ts';
import type { Lesson } from '../lesson.ts';
import { cyclesOf } from '../tape.ts';
import { cyclesPerBit } from './words.ts';

export const AVR: Lesson = {
  id: 'avr',
  title: 'The AVR in five minutes',
  summary: 'A few small registers, what a load costs, and why 64-bit words hurt.',
  tone: 'grey',
  runs: hashing('sha512-walk', 'sha512-c'),
  write(walk, c) {
    const round = walk.round(1);
    const load = { start: walk.roleStart(round, 'e'), end: walk.roleStart(round, 'ch') };
    const loads = walk.accesses(load, 'load');
    const e = walk.role(load.end, 'e');
    const variables = walk.events(round, 'state').length;
    const addition = walk.phase(round, 't1', -1);
    const sigma = walk.phase(round, 'big_sigma1');
    const rotation = walk.note(sigma, 'rotate_left');
    const perBit = cyclesPerBit(walk, sigma);
    const traffic = sum(walk.traffic(round).map(({ cycles }) => cycles));
    const onWalk = { tape: walk, tab: 'round' };
    return [
      {
        ...onWalk,
        title: 'A byte at a time',
        text: say`This is an ATmega128, stopped in a round of SHA-512. It computes only in its
          ${REGISTER_COUNT} registers, of one byte each. A word of SHA-512 fills
          ${e.addresses.length} of them, so the ${variables} working variables, a to h, would need
          ${variables * e.addresses.length}. They do not fit.`,
        tip: 'Violet marks what a step is about: here e, in SRAM and in its registers. Amber marks what has just changed.',
        cycle: load.end,
        mark: { ...e, addresses: [...e.addresses, ...walk.variable(load.end, 'e').addresses] },
      },
      {
        ...onWalk,
        title: 'What a load costs',
        text: say`So the variables live in SRAM, and each is fetched when it is needed. Loading one
          byte takes ${loads[0].cycles} cycles. The chip is about to fetch e: ${loads.length} loads
          and ${cyclesOf(load)} cycles, before any work is done on it.`,
        tip: 'Press → a few times and watch e arrive in the registers. ← takes it back.',
        cycle: load.start,
        mark: walk.variable(load.start, 'e'),
      },
      {
        ...onWalk,
        title: 'One addition is a chain',
        text: say`To add two words, \`add\` takes their lowest bytes and \`adc\` each higher pair, with
          the carry from the pair before. Adding Σ1 to t1 is ${walk.steps(addition).length}
          instructions and ${cyclesOf(addition)} cycles. That is less than the
          ${cyclesOf(load)} that it took just to fetch a word.`,
        tip: 'Step through it, and watch the carry flag C under the registers.',
        cycle: addition.start,
        mark: walk.role(addition.start, 't1'),
      },
      {
        ...onWalk,
        title: 'And a rotation?',
        text: say`SHA-512 rotates words all the time. A laptop rotates by any distance in one
          instruction. This chip can only shift one register by one bit, through the carry. How many
          cycles does it need to rotate a whole word left by one bit?`,
        question: guessNumber(perBit, [2, 8, 16, 64], ' cycles'),
        cycle: sigma.start,
        mark: walk.role(sigma.start, 'e'),
      },
      {
        tape: walk,
        tab: 'sigma',
        title: 'Every register, and one more',
        text: say`It takes ${perBit} cycles. Each of the ${e.addresses.length} registers shifts once
          and hands its top bit to the next. The last bit is left in the carry, and one more
          instruction puts it back at the bottom. Each further bit costs the same again.`,
        tip: 'Step with →, and follow the bits from register to register.',
        cycle: rotation.start,
        mark: walk.role(rotation.start, 'copy'),
      },
      {
        ...onWalk,
        title: 'Why 64 bits hurt',
        text: say`This round took ${cyclesOf(round)} cycles, and ${percent(traffic, cyclesOf(round))}%
          of them only moved bytes to and from SRAM. A block has ${walk.rounds().length} rounds and
          takes ${walk.core.blockCycles} cycles; compiled from C it takes ${c.core.blockCycles}. Fast
          code for this chip is code that rotates and loads as little as it can.`,
        cycle: walk.phase(round, 'store').start,
        unit: 'phase',
      },
      {
        ...onWalk,
        title: 'Your turn',
        text: say`In the editor, write the line \`load WORD, e\` twice. Will the digest change? How
          many cycles will a block gain? Work it out first; the editor then measures it.`,
        links: [
          { label: 'Open the editor', to: editorLink(walk, 'sha512/round.inc', 'load WORD, e') },
        ],
        cycle: load.start,
        mark: walk.variable(load.start, 'e'),
      },
    ];
  },
};
