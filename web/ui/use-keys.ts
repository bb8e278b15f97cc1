import { useEffect, useEffectEvent } from 'react';

const TYPING = 'input:not([type="checkbox"]), textarea, [role="dialog"], [role="separator"]';
const SPACE_ACTIVATES = 'button, select, input, [role="button"]';

/** Gives a page single keys, except while the user types. `key` is as `KeyboardEvent.key` has it. */
export function useKeys(actionFor: (key: string) => (() => void) | undefined): void {
  const latestActionFor = useEffectEvent(actionFor);
  useEffect(() => {
    // Space works a control that was reached with Tab. After a click it plays, as a lecturer expects.
    let reachedByTab = false;
    const onPointerDown = (): void => {
      reachedByTab = false;
    };
    const onKeyDown = (event: KeyboardEvent): void => {
      reachedByTab ||= event.key === 'Tab';
      const action = latestActionFor(event.key === '=' ? '+' : event.key);
      const modified =
        (event.ctrlKey || event.altKey || event.metaKey) && !event.getModifierState('AltGraph');
      const within = (selector: string): boolean =>
        event.target instanceof Element && event.target.closest(selector) !== null;
      if (!action || modified || event.defaultPrevented || within(TYPING)) return;
      if (event.key === ' ' && reachedByTab && within(SPACE_ACTIVATES)) return;
      event.preventDefault();
      action();
    };
    window.addEventListener('pointerdown', onPointerDown);
    window.addEventListener('keydown', onKeyDown);
    return () => {
      window.removeEventListener('pointerdown', onPointerDown);
      window.removeEventListener('keydown', onKeyDown);
    };
  }, []);
}
