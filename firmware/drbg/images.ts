/** The DRBG images. Each has two files in `cores/` and a line in `drbg.h`. */

export interface DrbgEntry {
  id: string;
  core: string;
  shortcut: boolean;
  sources: string[];
  defines: string[];
}

const CORE_IDS = [
  'sha3-256-chain',
  'sha3-256-fast',
  'sha3-256-standard',
  'sha3-384-chain',
  'sha3-512-chain',
  'sha512-walk',
  'sha256-asm',
];

function entry(core: string, shortcut: boolean): DrbgEntry {
  return {
    id: `drbg-${core}${shortcut ? '-shortcut' : ''}`,
    core,
    shortcut,
    sources: [`drbg/cores/${core}-core.S`, `drbg/cores/${core}.c`],
    defines: shortcut ? ['DRBG_SHORTCUT'] : [],
  };
}

export const DRBGS: DrbgEntry[] = CORE_IDS.flatMap((core) =>
  core.endsWith('-chain') ? [entry(core, true), entry(core, false)] : [entry(core, false)],
);
