// Each plot is given rows of /analyses, and the function from an agent to its colour.
import { dollars, fixed, percent } from "../lib/format.js";
import { html } from "../lib/html.js";
import { Empty } from "../parts/basics.js";
import { Chart, Dot, Legend, Line, axis } from "../parts/chart.js";
import { runsLink } from "../parts/filters.js";

const linkTo = (row, more) => runsLink({ agent: row.agent, level: row.level }, more);
const legendOf = (rows, colour) => html`<${Legend} entries=${rows.map(({ agent }) => [agent, colour(agent)])} />`;

export function Ladder({ rows, colour }) {
  if (rows.length === 0) return html`<${Empty}>No agent has run the same tasks at two levels. Try <code>fdegym run -l L0,L3</code>.<//>`;
  const names = [...new Set(rows.map((row) => row.level))].sort();
  const agents = [...Map.groupBy(rows, (row) => row.agent)];
  // Agents stand a little apart, so that their intervals do not hide each other.
  const place = (row, i) => names.indexOf(row.level) + (0.16 * (i - (agents.length - 1) / 2)) / agents.length;
  const told = (row) => `${row.agent} at ${row.level}: ${fixed(row.score)}${row.drop ? `, ${fixed(row.drop.mean)} below the level before` : ""}`;
  return html`
    <${Chart} label="Score by level" x=${axis([], { title: "Level of the brief", names })} y=${axis([0, ...rows.flatMap((row) => row.ci95)], { title: "Score" })}>
      ${(px, py) => agents.map(([agent, rungs], i) => html`
        <${Line} colour=${colour(agent)} dashed=${rungs[0].reference} points=${rungs.map((row) => [px(place(row, i)), py(row.score)])} />
        ${rungs.map((row) => html`
          <line class="whisker" style=${{ stroke: colour(agent) }} x1=${px(place(row, i))} x2=${px(place(row, i))} y1=${py(row.ci95[0])} y2=${py(row.ci95[1])} />
          <${Dot} x=${px(place(row, i))} y=${py(row.score)} colour=${colour(agent)} href=${linkTo(row)} text=${told(row)} />`)}`)}
    <//>
    ${legendOf(rows, colour)}`;
}

function Scatter({ label, rows, colour, x, y, at, told, more }) {
  const several = new Set(rows.map((row) => row.level)).size > 1;
  return html`
    <${Chart} label=${label} x=${x} y=${y}>${(px, py) => rows.map((row) => {
      const [cx, cy] = [px(at(row)[0]), py(at(row)[1])];
      return html`
        ${several && html`<text x=${cx} y=${cy - 10} text-anchor="middle" aria-hidden="true">${row.level}</text>`}
        <${Dot} x=${cx} y=${cy} radius="6" colour=${colour(row.agent)} href=${linkTo(row, more)} text="${row.agent} at ${row.level}: ${told(row)}" />`;
    })}
    <//>
    ${legendOf(rows, colour)}`;
}

export function Discovery({ rows, colour }) {
  const known = rows.filter((row) => row.key_fact_coverage != null);
  if (known.length === 0) return html`<${Empty}>No scored run is of a task with key facts.<//>`;
  const delivered = (row) => (row.informed_delivered + row.uninformed_delivered) / (row.informed + row.uninformed);
  const told = (row) => `${percent(row.key_fact_coverage)} of key facts. With all of them ${row.informed_delivered} of ${row.informed} runs delivered, ` +
    `and without, ${row.uninformed_delivered} of ${row.uninformed}`;
  return html`
    <${Scatter} label="Discovery against delivery" rows=${known} colour=${colour} told=${told} more=${{ sort: "-key_fact_coverage" }}
      x=${axis([0, 1], { title: "Key facts obtained", format: percent })} y=${axis([0, 1], { title: "Runs that delivered", format: percent })}
      at=${(row) => [row.key_fact_coverage, delivered(row)]} />`;
}

export function Spend({ rows, colour }) {
  const known = rows.filter((row) => row.usd != null && row.score != null);
  if (known.length === 0) return html`<${Empty}>No agent's model spend is known.<//>`;
  if (known.every((row) => row.usd === 0)) return html`<${Empty}>No agent has spent anything on a model.<//>`;
  return html`
    <${Scatter} label="Spend against score" rows=${known} colour=${colour} more=${{ sort: "-usd" }} at=${(row) => [row.usd, row.score]}
      x=${axis([0, ...known.map((row) => row.usd)], { title: "Model spend per run", format: dollars })}
      y=${axis([0, ...known.map((row) => row.score)], { title: "Score" })} told=${(row) => `${fixed(row.score)} for ${dollars(row.usd)} a run`} />`;
}
