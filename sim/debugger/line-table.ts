/** Source lines and flash addresses, each from the other, quick enough for every step of a replay. */
import type { DebugInfo } from '../image/debug-info.ts';
import type { SourceLine } from '../image/lookup.ts';
import type { Frame, Scene } from '../run/scene.ts';

/** A source line that made code. A file included twice has several ranges for a line. */
export interface CodeLine extends SourceLine {
  ranges: { start: number; end: number }[];
}

export class LineTable {
  readonly lines: CodeLine[] = [];
  private readonly byText = new Map<string, number>();
  /** For each flash word, its index in `lines`; -1 for code without source. */
  private readonly indices: Int32Array;

  constructor({ lines, sources }: DebugInfo, imageBytes: number) {
    this.indices = new Int32Array(Math.ceil(imageBytes / 2)).fill(-1);
    lines.forEach(([start, sourceIndex, line], row) => {
      if (line === 0) return;
      const { path } = sources[sourceIndex];
      const end = lines.at(row + 1)?.[0] ?? imageBytes;
      const index =
        this.byText.get(`${path}:${line}`) ?? this.lines.push({ path, line, ranges: [] }) - 1;
      this.byText.set(`${path}:${line}`, index);
      this.lines[index].ranges.push({ start, end });
      this.indices.fill(index, start >> 1, end >> 1);
    });
  }

  indexAt(byteAddress: number): number {
    const word = byteAddress >> 1;
    return word >= 0 && word < this.indices.length ? this.indices[word] : -1;
  }

  lineAt(byteAddress: number): CodeLine | undefined {
    const index = this.indexAt(byteAddress);
    return index < 0 ? undefined : this.lines[index];
  }

  indexOf({ path, line }: SourceLine): number {
    return this.byText.get(`${path}:${line}`) ?? -1;
  }

  /** The line that an instruction works for. Library code has none, and counts as its caller's. */
  ownerAt(byteAddress: number, frame: Frame | undefined): number {
    let index = this.indexAt(byteAddress);
    for (let call = frame; index < 0 && call?.outer && !call.interrupt; call = call.outer)
      index = this.indexAt(call.caller);
    return index;
  }

  /** Whether the instruction next to run begins a line. With no source at all, each one does. */
  beginsAt(byteAddress: number, { frame, previousPc }: Scene): boolean {
    const index = this.indexAt(byteAddress);
    return index < 0 ? this.ownerAt(byteAddress, frame) < 0 : index !== this.indexAt(previousPc);
  }
}
