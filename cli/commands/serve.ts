import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Command } from 'commander';
import sirv from 'sirv';
import { InputError, messageOf } from '../../sim/errors.ts';
import { wholeNumber } from '../../sim/input/whole-number.ts';
import type { Context } from '../context.ts';

const LOOPBACK = '127.0.0.1';
const DEFAULT_PORT = '8128';
const LAST_PORT = 65_535;

/**
 * Never moves to another port unasked: a browser keeps its settings by port, so they would seem
 * lost.
 */
async function serve(context: Context, port: number): Promise<void> {
  const { siteFolder, signal } = context.host;
  // `dev` looks for each file when it is asked for, so a rebuilt site shows at the next reload.
  const server = createServer(sirv(siteFolder, { dev: true, etag: true }));
  try {
    await once(server.listen({ port, host: LOOPBACK, signal }), 'listening');
  } catch (error) {
    const isBusy = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
    const cause = isBusy ? 'is already in use' : `cannot be used (${messageOf(error)})`;
    throw new InputError(
      `Port ${port} ${cause}. Choose another with --port, or any free one with --port 0.`,
    );
  }
  await context.print(`http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`);
  context.tell('Open that address in a browser. Ctrl-C stops the server.');
  await once(server, 'close');
}

export function addServe(program: Command, context: Context): void {
  program
    .command('serve')
    .description('serve the site, to this computer only')
    .option('--port <number>', 'the port; 0 takes any free one', DEFAULT_PORT)
    .action(({ port }: { port: string }) =>
      serve(context, wholeNumber('The port', port, 0, LAST_PORT)),
    );
}
