import { roundTabs } from '../round-tab.tsx';
import { wordFlow } from './flow-model.ts';
import { WordFlowPicture } from './WordFlowPicture.tsx';

/** For hashes that add, rotate and XOR words. */
export const tabsFor = roundTabs({
  id: 'flow',
  label: 'Word flow',
  modelOf: wordFlow,
  Drawing: WordFlowPicture,
});
