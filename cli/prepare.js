// npm's `prepare` step: builds after `npm ci`, before `npm pack` and in an install from git.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';

// `npx avrhash` in a checkout prepares it too, and would rebuild under a command that is running.
const isBuiltForNpx = process.env.npm_command === 'exec' && existsSync('dist/cli/main.js');

if (!isBuiltForNpx) {
  // Standard output belongs to npm, whose `pack --json` must stay JSON.
  const env = { ...process.env, NODE_ENV: 'production' };
  const build = spawnSync('npm run build', { shell: true, env, encoding: 'utf8' });
  if (build.status !== 0) {
    process.stderr.write(build.stdout + build.stderr);
    process.exitCode = 1;
  }
}
