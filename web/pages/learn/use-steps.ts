/** Records a lesson's runs and writes its steps from them, once for each lesson. */
import { use } from 'react';
import { loadPicture } from '../../pictures/registry.ts';
import { recordInBackground, warmRecorder } from '../../state/background/recordings.ts';
import {
  loadDebugInfo,
  loadImage,
  loadManifest,
  loadOnce,
} from '../../state/catalogue/downloads.ts';
import { imageEntry, lessonProgram, LessonRun } from './lesson-run.ts';
import type { RunLink } from './lesson-run.ts';
import type { Lesson, Step } from './lesson.ts';

async function recordRun(link: RunLink): Promise<LessonRun> {
  const manifest = await loadManifest();
  const entry = imageEntry(manifest, link);
  const [image, debug] = await Promise.all([loadImage(entry), loadDebugInfo(entry)]);
  const recording = await recordInBackground(lessonProgram(manifest, link, { image, debug }));
  const run = new LessonRun(manifest, link, recording);
  await loadPicture(run.core);
  return run;
}

async function writeSteps(lesson: Lesson): Promise<Step[]> {
  warmRecorder();
  return lesson.write(...(await Promise.all(lesson.runs.map(recordRun))));
}

/** Suspends until the steps are written. */
export function useSteps(lesson: Lesson): Step[] {
  return use(loadOnce(`lesson ${lesson.id}`, () => writeSteps(lesson)));
}
