/** The HTML that puts a moment of the debugger into someone else's page. */
import { formatLink } from '../../../sim/text/link.ts';
import type { Params } from '../../../sim/text/link.ts';

function attribute(text: string): string {
  return text.replaceAll('&', '&amp;').replace(/[<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

export function embedCode(siteAddress: string, params: Params, title: string): string {
  const link = formatLink({ page: 'debug', params: { ...params, mode: 'embed' } });
  const source = attribute(new URL(link, siteAddress).href);
  return `<iframe src="${source}" title="${attribute(title)}" width="800" height="560" style="max-width: 100%; border: 1px solid #8884" loading="lazy"></iframe>`;
}
