/** A chart's colours and fonts come from the page's style sheets, which a saved file lacks. */

const INHERITED = [
  'color',
  'fill',
  'fill-opacity',
  'stroke',
  'stroke-width',
  'stroke-opacity',
  'stroke-dasharray',
  'stroke-linecap',
  'stroke-linejoin',
  'paint-order',
  'font-family',
  'font-size',
  'font-style',
  'font-weight',
  'text-rendering',
  'text-anchor',
  'dominant-baseline',
  'visibility',
];
const COLOURS = ['color', 'fill', 'stroke'];
const NOT_INHERITED = { opacity: '1', display: 'inline', transform: 'none' };

/** Drawing programs do not read `oklch()`, so the browser is made to paint it. */
function plainColour(colour: string, canvas: CanvasRenderingContext2D | null): string {
  if (!canvas || !/^(okl|color)/.test(colour)) return colour;
  canvas.clearRect(0, 0, 1, 1);
  canvas.fillStyle = colour;
  canvas.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = canvas.getImageData(0, 0, 1, 1).data;
  return `rgba(${red}, ${green}, ${blue}, ${alpha / 255})`;
}

export function backgroundBehind(element: Element | null): string {
  if (!element) return 'white';
  const colour = getComputedStyle(element).backgroundColor;
  return colour === 'rgba(0, 0, 0, 0)' ? backgroundBehind(element.parentElement) : colour;
}

/** A copy that looks as `chart` does now, without any style sheet. */
export function standaloneCopy(chart: SVGSVGElement): SVGSVGElement {
  const canvas = document.createElement('canvas').getContext('2d', { willReadFrequently: true });

  function resolve(shown: Element, copy: Element, parent?: CSSStyleDeclaration): void {
    const style = getComputedStyle(shown);
    for (const name of ['class', 'style', ...INHERITED]) copy.removeAttribute(name);
    for (const name of INHERITED) {
      const value = style.getPropertyValue(name);
      if (value === parent?.getPropertyValue(name)) continue;
      copy.setAttribute(name, COLOURS.includes(name) ? plainColour(value, canvas) : value);
    }
    for (const [name, usual] of Object.entries(NOT_INHERITED)) {
      const value = style.getPropertyValue(name);
      if (value !== usual) copy.setAttribute(name, value);
    }
    if (style.textDecorationLine === 'underline') copy.setAttribute('text-decoration', 'underline');
    [...shown.children].forEach((child, index) => resolve(child, copy.children[index], style));
  }

  const copy = chart.cloneNode(true) as SVGSVGElement;
  resolve(chart, copy);
  for (const sheet of copy.querySelectorAll('style')) sheet.remove();
  copy.setAttribute('width', String(chart.clientWidth));
  copy.setAttribute('height', String(chart.clientHeight));
  const background = document.createElementNS(chart.namespaceURI, 'rect');
  const fill = plainColour(backgroundBehind(chart), canvas);
  const attributes = { width: '100%', height: '100%', stroke: 'none', fill };
  for (const [name, value] of Object.entries(attributes)) background.setAttribute(name, value);
  copy.prepend(background);
  return copy;
}

/** The text of an SVG file that looks as `chart` does now. */
export function standaloneSvg(chart: SVGSVGElement): string {
  return new XMLSerializer().serializeToString(standaloneCopy(chart));
}
