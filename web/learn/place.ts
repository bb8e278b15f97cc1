/** Where the learner is: `lesson` and `step` in the link, and the guesses of this visit. */
import { create } from 'zustand';
import { navigate, useLinkStore } from '../link/link-store.ts';
import type { Link } from '../link/link.ts';
import type { Lesson, Step } from './lesson.ts';

export interface Place {
  lesson: Lesson;
  steps: Step[];
  index: number;
}

/** In a link, steps count from 1, as they do on the page. */
export function stepLink({ id }: Lesson, index = 0): Link {
  return { page: 'learn', params: { lesson: id, step: index > 0 ? String(index + 1) : undefined } };
}

/** Also puts right whatever the learner has done to the chip. */
export function goToStep({ lesson, steps }: Place, index: number): void {
  if (index < 0 || index >= steps.length) return;
  const { page, params } = stepLink(lesson, index);
  navigate({ page, params: { ...params, mode: useLinkStore.getState().link.params.mode } });
}

/** The step that a link names, or the nearest one and what was wrong. */
export function linkedStep(
  text: string | undefined,
  count: number,
): { index: number; problem?: string } {
  if (text === undefined) return { index: 0 };
  const wanted = /^\d+$/.test(text) ? Number(text) : 0;
  const number = Math.max(1, Math.min(wanted, count));
  if (number === wanted) return { index: number - 1 };
  const problem = `There is no step "${text.slice(0, 20)}": this lesson has steps 1 to ${count}.`;
  return { index: number - 1, problem };
}

/** By lesson, since each has one question. */
export const useGuesses = create<Partial<Record<string, string>>>(() => ({}));

export function guess(place: Place, option: string): void {
  useGuesses.setState({ [place.lesson.id]: option });
  goToStep(place, place.index + 1);
}
