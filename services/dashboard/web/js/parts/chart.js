import nice from "d3-array/nice.js";
import ticks from "d3-array/ticks.js";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { NONE, fixed, number } from "../lib/format.js";
import { html } from "../lib/html.js";

const MARGIN = { top: 12, right: 20, bottom: 42, left: 48 };

// An axis that holds the values. One with names has a place for each instead.
export function axis(values, { title, format = number, names, exact } = {}) {
  if (names) return { title, low: -0.3, high: names.length - 0.7, ticks: () => names.map((_, i) => i), format: (i) => names[i] };
  const known = values.filter((value) => value != null);
  let [low, high] = [Math.min(...known), Math.max(...known)];
  if (!(high > low)) high = (low = known[0] ?? 0) + 1;
  if (!exact) [low, high] = nice(low, high, 5);
  return { title, low, high, format, ticks: (count) => ticks(low, high, count) };
}

// Draws the axes. Its child draws the marks, given the functions from values to pixels.
export function Chart({ label, x, y, height = 280, children }) {
  const box = useRef();
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setWidth(contentRect.width));
    observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  const [right, bottom] = [width - MARGIN.right, height - MARGIN.bottom];
  const scale = ({ low, high }, from, to) => (value) => from + ((value - low) / (high - low)) * (to - from);
  const [px, py] = [scale(x, MARGIN.left, right), scale(y, bottom, MARGIN.top)];
  return html`
    <div class="chart" ref=${box} style=${{ height: `${height}px` }}>${width > 0 && html`
      <svg width=${width} height=${height} role="group" aria-label=${label}>
        <g aria-hidden="true">
          ${y.ticks(height / 55).map((tick) => html`
            <line class=${tick === 0 ? "zero" : "grid"} x1=${MARGIN.left} x2=${right} y1=${py(tick)} y2=${py(tick)} />
            <text x=${MARGIN.left - 8} y=${py(tick)} dy="0.32em" text-anchor="end">${y.format(tick)}</text>`)}
          ${x.ticks(width / 90).map((tick) => html`<text x=${px(tick)} y=${bottom + 18} text-anchor="middle">${x.format(tick)}</text>`)}
          <text class="title" x=${(MARGIN.left + right) / 2} y=${height - 4} text-anchor="middle">${x.title}</text>
          <text class="title" transform="translate(10 ${(MARGIN.top + bottom) / 2}) rotate(-90)" text-anchor="middle">${y.title}</text>
        </g>
        ${children(px, py)}
      </svg>`}
    </div>`;
}

export function Line({ points, colour, dashed }) {
  return html`<polyline class="line ${dashed ? "dashed" : ""}" style=${{ stroke: colour }} points=${points.join(" ")} />`;
}

// A point that leads somewhere, by mouse or by keyboard.
export function Dot({ x, y, colour, href, text, radius = 5 }) {
  return html`<a href=${href} aria-label=${text}><title>${text}</title><circle class="dot" cx=${x} cy=${y} r=${radius} style=${{ fill: colour }} /></a>`;
}

export const Swatch = ({ colour }) => html`<i class="swatch" style=${{ background: colour }} />`;

// Entries are [text, colour].
export function Legend({ entries }) {
  return html`<ul class="legend">${[...new Map(entries)].map(([text, colour]) => html`<li key=${text}><${Swatch} colour=${colour} />${text}</li>`)}</ul>`;
}

// A score with its interval, on a range that the rows of a table share.
export function Interval({ score, ci95, units, range: [low, high], colour }) {
  if (score == null) return null;
  const at = (value) => `${(100 * (value - low)) / (high - low)}%`;
  return html`
    <svg class="interval" aria-hidden="true">
      <line class="zero" x1=${at(0)} x2=${at(0)} y1="0" y2="100%" />
      ${units !== 1 && ci95 && html`<line class="span" x1=${at(ci95[0])} x2=${at(ci95[1])} y1="50%" y2="50%" style=${{ stroke: colour }} />`}
      <circle cx=${at(score)} cy="50%" r="4.5" style=${{ fill: colour }} />
    </svg>`;
}

// One task or scenario gives no interval.
export const Ends = ({ ci95, units }) => html`<small class="ci">${ci95 && units > 1 ? ci95.map((end) => fixed(end)).join(" to ") : NONE}</small>`;

export function rangeOf(rows) {
  const ends = rows.flatMap((row) => row.ci95 ?? []);
  return [Math.min(0, ...ends), Math.max(1, ...ends)];
}
