import { useEffect } from 'react';
import { useDebugger } from '../session/store.ts';
import { COMMAND_GROUPS } from './commands.ts';

const BY_KEY = new Map(
  Object.values(COMMAND_GROUPS).flatMap((group) => group.map((command) => [command.key, command])),
);

const TYPING = 'input:not([type="checkbox"]), textarea, [role="dialog"], [role="separator"]';
const SPACE_ACTIVATES = 'button, select, input, [role="button"]';

export function useKeys(): void {
  useEffect(() => {
    // Space works a control that was reached with Tab. After a click it plays, as a lecturer expects.
    let reachedByTab = false;
    const onPointerDown = (): void => {
      reachedByTab = false;
    };
    const onKeyDown = (event: KeyboardEvent): void => {
      reachedByTab ||= event.key === 'Tab';
      const command = BY_KEY.get(event.key === '=' ? '+' : event.key);
      const modified =
        (event.ctrlKey || event.altKey || event.metaKey) && !event.getModifierState('AltGraph');
      const within = (selector: string): boolean =>
        event.target instanceof Element && event.target.closest(selector) !== null;
      if (!command || modified || event.defaultPrevented || within(TYPING)) return;
      if (event.key === ' ' && reachedByTab && within(SPACE_ACTIVATES)) return;
      event.preventDefault();
      if (useDebugger.getState().busy?.doing !== 'recording') command.run();
    };
    window.addEventListener('pointerdown', onPointerDown);
    window.addEventListener('keydown', onKeyDown);
    return () => {
      window.removeEventListener('pointerdown', onPointerDown);
      window.removeEventListener('keydown', onKeyDown);
    };
  }, []);
}
