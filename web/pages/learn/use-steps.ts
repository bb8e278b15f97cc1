import { use } from 'react';
import type { Manifest } from '../../../sim/image/manifest.ts';
import { loadDebugInfo, loadImage, loadManifest } from '../../state/catalogue/downloads.ts';
import { loadPicture } from '../../pictures/registry.ts';
import type { Lesson, Step } from './lesson.ts';
import { imageEntry, Tape } from './tape.ts';
import type { Files } from './tape.ts';

const written = new Map<Lesson, Step[]>();

function stepsOf(lesson: Lesson, manifest: Manifest, files: Files[]): Step[] {
  const steps =
    written.get(lesson) ??
    lesson.write(...lesson.runs.map((link, index) => new Tape(manifest, link, files[index])));
  written.set(lesson, steps);
  return steps;
}

/** Suspends until the lesson's images are there, then runs them and writes its text, once. */
export function useSteps(lesson: Lesson): Step[] {
  const manifest = use(loadManifest());
  const loads = lesson.runs
    .map((link) => imageEntry(manifest, link))
    .map((entry) => ({ image: loadImage(entry), debug: loadDebugInfo(entry) }));
  const files: Files[] = [];
  for (const { image, debug } of loads) files.push({ image: use(image), debug: use(debug) });
  const steps = stepsOf(lesson, manifest, files);
  for (const { tape } of steps) use(loadPicture(tape.core));
  return steps;
}
