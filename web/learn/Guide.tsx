import { ArrowLeft, ArrowRight, Lightbulb, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLinkStore } from '../link/link-store.ts';
import { PageLink } from '../link/PageLink.tsx';
import { Button } from '../ui/Button.tsx';
import styles from './lesson.module.css';
import { LESSONS } from './lessons/index.ts';
import { goToStep, stepLink } from './place.ts';
import type { Place } from './place.ts';
import { StepWords } from './StepWords.tsx';

export function StepButtons({ place }: { place: Place }): ReactNode {
  const { steps, index } = place;
  return (
    <>
      <Button
        icon={ArrowLeft}
        label="Previous step"
        title="Previous step (Page Up)"
        disabled={index === 0}
        onClick={() => goToStep(place, index - 1)}
      />
      <Button
        look="primary"
        title="Next step (Page Down)"
        disabled={index === steps.length - 1}
        onClick={() => goToStep(place, index + 1)}
      >
        {steps[index].question ? 'Ask the chip' : 'Next'} <ArrowRight aria-hidden />
      </Button>
      <span className={styles.stepCount}>
        {index + 1} of {steps.length}
      </span>
    </>
  );
}

function WayBack({ place }: { place: Place }): ReactNode {
  const step = place.steps[place.index];
  const hasLeft = useLinkStore(
    ({ link: { params } }) =>
      (params.set ?? params.view) !== undefined ||
      (params.cycle !== undefined && params.cycle !== String(step.cycle)),
  );
  if (!hasLeft) return null;
  return (
    <Button
      icon={Undo2}
      title="Return to this step (T)"
      onClick={() => goToStep(place, place.index)}
    >
      Return to this step
    </Button>
  );
}

/** The lesson's column beside the debugger. */
export function Guide({ place }: { place: Place }): ReactNode {
  const { lesson, steps, index } = place;
  const number = LESSONS.indexOf(lesson) + 1;
  const following = index === steps.length - 1 ? LESSONS.at(number) : undefined;
  const { tip } = steps[index];
  return (
    <section className={styles.guide} aria-label="Lesson">
      <header>
        <h1>
          <PageLink to={{ page: 'learn', params: {} }} title="All lessons">
            Lesson {number}
          </PageLink>{' '}
          · {lesson.title}
        </h1>
        <nav aria-label="Steps" className={styles.progress}>
          {steps.map(({ title }, at) => (
            <PageLink
              key={title}
              to={stepLink(lesson, at)}
              title={title}
              aria-label={`Step ${at + 1}: ${title}`}
              aria-current={at === index ? 'step' : undefined}
              data-reached={at <= index || undefined}
            />
          ))}
        </nav>
      </header>
      <div className={styles.body}>
        <StepWords place={place} />
        {tip && (
          <p className={styles.tip}>
            <Lightbulb aria-hidden /> {tip}
          </p>
        )}
        {following && (
          <p className={styles.tip}>
            <span>
              Next lesson: <PageLink to={stepLink(following)}>{following.title}</PageLink>
            </span>
          </p>
        )}
      </div>
      <footer>
        <WayBack place={place} />
        <div>
          <StepButtons place={place} />
        </div>
      </footer>
    </section>
  );
}
