import type { Claim } from '../claim.ts';
import type { SourceId } from '../published.ts';
import { BALASCH_CLAIMS, HEYSE_CLAIMS } from './candidates.ts';
import { CHENG_CLAIMS } from './cheng.ts';
import { KIM_CLAIMS } from './kim.ts';
import { SLIPS } from './slips.ts';

export const PAPERS: { source: SourceId; claims: Claim[] }[] = [
  { source: 'cheng', claims: CHENG_CLAIMS },
  { source: 'kim', claims: KIM_CLAIMS },
  { source: 'heyse', claims: HEYSE_CLAIMS },
  { source: 'balasch', claims: BALASCH_CLAIMS },
];

export const EVIDENCE: Claim[] = SLIPS.flatMap(({ evidence }) => evidence);

export const CLAIMS: Claim[] = [...PAPERS.flatMap(({ claims }) => claims), ...EVIDENCE];
