/** The exercise under way, which the page where it is done keeps in sight. */
import { create } from 'zustand';
import type { Link } from '../../sim/text/link.ts';

export interface Exercise {
  text: string;
  /** The pages on which it is done. */
  pages: string[];
  /** The lesson's step that set it. */
  back: Link;
}

export const useExercise = create<{ exercise?: Exercise }>(() => ({}));

export function setExercise(exercise: Exercise | undefined): void {
  useExercise.setState({ exercise });
}
