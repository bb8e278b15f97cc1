import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { setExercise, useExercise } from '../state/exercise.ts';
import { WithCode } from '../ui/WithCode.tsx';
import { PageLink } from '../state/link/PageLink.tsx';
import { Button } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';
import styles from './App.module.css';

export function ExerciseNotice({ page }: { page: string }): ReactNode {
  const { exercise } = useExercise();
  if (!exercise?.pages.includes(page)) return null;
  const hide = (): void => setExercise(undefined);
  return (
    <div className={styles.exercise}>
      <Notice
        kind="hint"
        actions={<Button small look="quiet" icon={X} label="Hide the exercise" onClick={hide} />}
      >
        <strong>Your turn.</strong> <WithCode text={exercise.text} />{' '}
        <PageLink to={exercise.back}>Back to the lesson</PageLink>
      </Notice>
    </div>
  );
}
