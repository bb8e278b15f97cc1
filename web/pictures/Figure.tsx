import type { ReactNode, Ref } from 'react';
import styles from './Figure.module.css';

/** The drawing's own units, which are pixels on a 1280×720 screen. It scales with its panel. */
export const FIGURE_WIDTH = 600;
export const FIGURE_HEIGHT = 300;

interface FigureProps {
  /** What to notice. */
  headline: string;
  /** What is happening now, in up to two lines. It is also the drawing's text equivalent. */
  caption: ReactNode;
  controls?: ReactNode;
  width?: number;
  height?: number;
  /** In pixels, for a drawing that is taller than a panel on a phone. */
  leastHeight?: number;
  /** From `useRoom`. */
  canvasRef?: Ref<HTMLDivElement>;
  /** SVG elements. */
  children: ReactNode;
}

export function Figure({
  headline,
  caption,
  controls,
  width = FIGURE_WIDTH,
  height = FIGURE_HEIGHT,
  leastHeight,
  canvasRef,
  children,
}: FigureProps): ReactNode {
  return (
    <figure className={styles.figure} data-tall={leastHeight && ''}>
      <figcaption>
        <div className={styles.heading}>
          <h3>{headline}</h3>
          {controls}
        </div>
        <p className={styles.caption}>{caption}</p>
      </figcaption>
      <div className={styles.canvas} ref={canvasRef} style={{ minHeight: leastHeight }}>
        <svg
          viewBox={`0 0 ${width} ${height}`}
          preserveAspectRatio="xMidYMin meet"
          role="group"
          aria-label={headline}
        >
          {children}
        </svg>
      </div>
    </figure>
  );
}
