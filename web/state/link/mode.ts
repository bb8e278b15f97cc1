/** The link's `mode`, in which a page shows its picture alone and the site has no header. */
import { setParams, useLinkStore } from './link-store.ts';

export type Mode = 'present' | 'embed';

/** Only with a run that has a picture: a bare image has none, nor has the list of lessons. */
export function useMode(): Mode | undefined {
  return useLinkStore(({ link: { page, params } }) => {
    const { mode, image, lesson } = params;
    const isRun = page === 'debug' && image === undefined;
    if (mode === 'present' && (isRun || (page === 'learn' && lesson))) return mode;
    return mode === 'embed' && isRun ? mode : undefined;
  });
}

export function startPresenting(): void {
  setParams({ mode: 'present' });
}

export function stopPresenting(): void {
  if (document.fullscreenElement) void document.exitFullscreen();
  setParams({ mode: undefined });
}
