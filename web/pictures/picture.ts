/** What a picture is given. It reads nothing else, so any page can show one, or two side by side. */
import type { ComponentType } from 'react';
import type { View } from '../../sim/debugger/view.ts';
import type { SourceLine } from '../../sim/image/lookup.ts';
import type { Core } from '../../sim/image/manifest.ts';
import type { Params } from '../../sim/text/link.ts';

/** A thing that the user picked in one panel, which all the others mark. */
export interface Selection {
  label: string;
  /** The registers and SRAM bytes that hold it. */
  addresses: readonly number[];
  /** The one byte to inspect. */
  byte?: number;
  /** The source line, or the phase, whose code it is. */
  line?: SourceLine;
  phase?: string;
}

export interface PictureProps {
  core: Core;
  view: View;
  /** In a race, the other side, for a picture that draws both on one scale. */
  rival?: View;
  selection: Selection | undefined;
  onSelect: (selection: Selection) => void;
  onJump: (cycle: number) => void;
  /** What was chosen in the picture itself. It is kept in the link: see `PICTURE_PARAMS`. */
  choices: Params;
  onChoose: (changes: Params) => void;
}

export interface PictureTab {
  /** Stands in links as `view=`. */
  id: string;
  label: string;
  Component: ComponentType<PictureProps>;
}

/** A picture's module exports this as `tabsFor`. The first tab is the one shown at first. */
export type TabsFor = (core: Core, view: View) => PictureTab[];

export function isSelected(
  selection: Selection | undefined,
  addresses: readonly number[],
): boolean {
  return (
    selection !== undefined && addresses.some((address) => selection.addresses.includes(address))
  );
}
