/** All that a command knows of the world outside, so that tests can run it in their own process. */
import type { Writable } from 'node:stream';
import { hexDigits } from '../sim/text/numbers.ts';
import type { ByteSource } from '../wasm-build/core-runner.ts';
import { ESCAPED_BYTE, originalBytes } from './file-names.ts';

export const EXIT = { success: 0, failed: 1, badInput: 2 } as const;
export type ExitStatus = (typeof EXIT)[keyof typeof EXIT];

export interface Input extends ByteSource {
  /** Someone types it at a terminal. */
  isKeyboard?: boolean;
}

export interface Host {
  stdin: () => Input;
  stdout: Writable;
  stderr: Writable & { isTTY?: boolean; columns?: number };
  /** The built site, with the images in its `firmware` folder. */
  siteFolder: string;
  /** Ends a command that would run for ever. */
  signal?: AbortSignal;
}

/** Standard output takes no more. */
export class OutputError extends Error {
  /** The reader has seen enough, as `head` does. That is no fault, so nothing is said. */
  readonly isClosedPipe: boolean;

  constructor(cause: NodeJS.ErrnoException) {
    super(`Could not write the output: ${cause.message}`, { cause });
    this.isClosedPipe = cause.code === 'EPIPE';
  }
}

/** A file's name must not be able to move the cursor or fake a line. */
export function printable(text: string): string {
  const shown = (code: number): string => `\\x${hexDigits(code, 2)}`;
  return text
    .replace(/\p{Cc}/gu, (control) => shown(control.charCodeAt(0)))
    .replace(ESCAPED_BYTE, (escaped) => shown(originalBytes(escaped)[0]));
}

export class Context {
  readonly host: Host;
  status: ExitStatus = EXIT.success;

  constructor(host: Host) {
    this.host = { ...host };
    // `print` hears of a failed write through its callback; unheard, the event would be a crash.
    for (const stream of [host.stdout, host.stderr]) stream.on('error', () => undefined);
  }

  /** Writes a result and the end of its line. Throws an OutputError if that fails. */
  print(text: string, lineEnd = '\n'): Promise<void> {
    return this.write(originalBytes(text + lineEnd));
  }

  write(bytes: Uint8Array): Promise<void> {
    return new Promise((resolve, reject) => {
      this.host.stdout.write(bytes, (error) => {
        if (error) reject(new OutputError(error));
        else resolve();
      });
    });
  }

  tell(message: string): void {
    this.host.stderr.write(`avrhash: ${printable(message)}\n`);
  }

  /** Waits for a slow reader of the messages, where there may be too many to keep in memory. */
  async told(): Promise<void> {
    const { stderr } = this.host;
    if (stderr.writableNeedDrain) await new Promise((done) => stderr.write('', done));
  }

  /** Sets the exit status and lets the command go on. A failure outranks bad input. */
  fail(status: ExitStatus, message?: string): void {
    if (message !== undefined) this.tell(message);
    if (this.status !== EXIT.failed) this.status = status;
  }
}
