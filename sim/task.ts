/** Long work that pauses now and then, with the fraction done, so that a page can stay responsive. */
export type Task<Result> = Generator<number, Result, void>;

export function finish<Result>(task: Task<Result>): Result {
  for (;;) {
    const { done, value } = task.next();
    if (done) return value;
  }
}
