/** The package's whole programming interface, for Node. `cli/api.ts` is checked against it. */

export interface CoreInfo {
  /** Such as `sha512-walk`. */
  id: string;
  /** Such as `sha512`. All cores of an algorithm give the same digests. */
  algorithm: string;
  standing: 'standard' | 'broken' | 'study';
  /** One line on what this variant is for. */
  summary: string;
  digestBytes: number;
  blockBytes: number;
  blockCycles: number;
  flashBytes: number;
  ramBytes: number;
}

export interface HashOptions {
  /** If absent, avr8js takes short messages and wasm long ones. The results are the same. */
  engine?: 'avr8js' | 'wasm';
  /** Bytes of SHAKE output. */
  length?: number;
}

export interface HashResult {
  core: string;
  engine: 'avr8js' | 'wasm';
  /** The length of the message. */
  bytes: number;
  /** Lower-case hex. */
  digest: string;
  /** Exact, on an ATmega128. */
  cycles: number;
}

export function listCores(): Promise<CoreInfo[]>;

/** Hashes on the emulated chip. A string is hashed as UTF-8. Bad input rejects with its cause. */
export function hash(
  core: string,
  message: string | Uint8Array,
  options?: HashOptions,
): Promise<HashResult>;
