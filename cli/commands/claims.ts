import type { Command } from 'commander';
import { figureText, rowOf, TOLERANCE_PERCENT } from '../../sim/compare/claim.ts';
import type { Claim, ClaimRow } from '../../sim/compare/claim.ts';
import { CLAIMS, PAPERS } from '../../sim/compare/claims/index.ts';
import { SLIPS } from '../../sim/compare/claims/slips.ts';
import { Lab } from '../../sim/compare/lab.ts';
import { SOURCES } from '../../sim/compare/published.ts';
import type { Source } from '../../sim/compare/published.ts';
import type { Context } from '../context.ts';
import { loadDebugInfo, loadImage, loadManifest } from '../firmware.ts';
import { inFormat, withFormatOptions } from '../formats.ts';
import type { FormatOptions } from '../formats.ts';
import { formatTable } from '../table.ts';

function report(rowFor: (claim: Claim) => ClaimRow): string {
  const table = (claims: Claim[], withVerdict: boolean): string =>
    formatTable(
      [
        'Claim',
        'Printed in',
        'Core',
        'Published',
        'Ours',
        'Unit',
        withVerdict ? 'Verdict' : 'Counted',
      ],
      claims.map((claim) => {
        const { core, published, measured, unit, verdict, counted } = rowFor(claim);
        const judgement = claim.incomparable ? `${verdict}: ${claim.incomparable}` : verdict;
        return [
          claim.claim,
          claim.place,
          core,
          published,
          measured,
          unit,
          withVerdict ? judgement : counted,
        ];
      }),
      figureText,
    );
  return [
    ...PAPERS.map(({ source, claims }) => {
      const { name, title, conditions, caveat = '' }: Source = SOURCES[source];
      return `${name}: ${title}\n${`${conditions} ${caveat}`.trim()}\n\n${table(claims, true)}`;
    }),
    ...SLIPS.map(
      ({ title, text, evidence }, index) =>
        `Slip ${index + 1}. ${title}\n${text}\n\n${table(evidence, false)}`,
    ),
    `Within ${TOLERANCE_PERCENT}% of the published figure counts as reproduced. ${SOURCES.balasch.caveat}\n` +
      '--json and --csv add what is counted, remarks, and links to the site.',
  ].join('\n\n');
}

export function addClaims(program: Command, context: Context): void {
  const command = program
    .command('claims')
    .description("measure the papers' figures on our cores, and judge each");
  withFormatOptions(command).action(async (options: FormatOptions) => {
    const { host } = context;
    const lab = new Lab(await loadManifest(host), {
      loadImage: (entry) => loadImage(host, entry),
      loadDebugInfo: (entry) => loadDebugInfo(host, entry),
    });
    const rows: ClaimRow[] = [];
    for (const claim of CLAIMS) rows.push(rowOf(claim, await claim.measure.run(lab, claim.core)));
    const plain = report((claim) => rows[CLAIMS.indexOf(claim)]);
    await context.print(inFormat(options, { json: rows, records: rows, plain }));
  });
}
