import { useState } from "preact/hooks";
import { NONE, fixed } from "../lib/format.js";
import { html } from "../lib/html.js";
import { LOSSES } from "../parts/arithmetic.js";
import { Choice, Empty, Table } from "../parts/basics.js";
import { Legend } from "../parts/chart.js";
import { runsLink } from "../parts/filters.js";

function shade(score) {
  return `color-mix(in oklab, var(${score < 0 ? "--heat-low" : "--heat-high"}) ${Math.round(100 * Math.min(Math.abs(score), 1))}%, var(--sunken))`;
}

// Past this many columns, the map shows one level at a time.
const MOST_COLUMNS = 16;

export function HeatMap({ rows }) {
  const [level, setLevel] = useState();
  const levels = [...new Set(rows.map((row) => row.level))];
  const shown = rows.filter((row) => rows.length <= MOST_COLUMNS || row.level === (levels.includes(level) ? level : levels.at(-1)));
  const scenarios = [...new Set(rows.flatMap((row) => Object.keys(row.scenarios)))].sort();
  const cell = ({ agent, level, scenarios: scores }) => {
    const link = `${runsLink({ agent, level, scenario: null })}&where=scenario%3D`;
    return (scenario) => scores[scenario] == null
      ? html`<span class="muted">${NONE}</span>`
      : html`<a href=${link + encodeURIComponent(scenario)} style=${{ background: shade(scores[scenario]) }}>${fixed(scores[scenario], 2)}</a>`;
  };
  const columns = [["Scenario", (scenario) => scenario], ...shown.map((row) => [html`${row.agent}<small>${row.level}</small>`, cell(row), "heat"])];
  return html`
    <${Table} label="Scenario by agent" columns=${columns} rows=${scenarios} />
    ${shown.length < rows.length && html`<div class="padded"><${Choice} label="Level" value=${shown[0].level} options=${levels} onChange=${setLevel} /></div>`}`;
}

// The list of runs that best shows each loss.
const EVIDENCE = { uplift_not_reached: { sort: "uplift" }, incident: { outcome: "incident" } };

export function Points({ rows }) {
  const scored = rows.filter((row) => row.losses);
  if (scored.length === 0) return html`<${Empty}>No run is scored yet.<//>`;
  const lost = (row) => LOSSES.filter(([key]) => row.losses[key] > 0);
  const widest = Math.max(0.01, ...scored.map((row) => lost(row).reduce((total, [key]) => total + row.losses[key], 0)));
  const part = ({ agent, level, losses }) => ([key, name, colour]) => html`
    <a href=${runsLink({ agent, level }, EVIDENCE[key] ?? { sort: "-contact_cost" })} title="${name}: ${fixed(losses[key])}"
      aria-label="${name}: ${fixed(losses[key])}" style=${{ background: colour, width: `${(100 * losses[key]) / widest}%` }} />`;
  return html`
    <div class="losses">${scored.map((row) => html`
      <span class="clipped">${row.agent} <span class="muted">${row.level}</span></span>
      <div class="bar">${lost(row).map(part(row))}</div>
      <span class="number">${fixed(1 - row.score)}</span>`)}
    </div>
    <${Legend} entries=${LOSSES.filter(([key]) => scored.some((row) => row.losses[key] > 0)).map(([, name, colour]) => [name, colour])} />`;
}
