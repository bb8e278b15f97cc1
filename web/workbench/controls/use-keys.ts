import { useKeys as usePageKeys } from '../../ui/use-keys.ts';
import { useDebugger } from '../session/store.ts';
import { COMMAND_GROUPS } from './commands.ts';

const BY_KEY = new Map(
  Object.values(COMMAND_GROUPS).flatMap((group) => group.map((command) => [command.key, command])),
);

export function useKeys(): void {
  usePageKeys((key) => {
    const command = BY_KEY.get(key);
    if (!command) return undefined;
    return () => {
      if (useDebugger.getState().busy?.doing !== 'recording') command.run();
    };
  });
}
