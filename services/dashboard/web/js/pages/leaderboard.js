import { Crossings } from "../analysis/crossings.js";
import { Weights } from "../analysis/weights.js";
import { NONE, dollars, fixed, number, percent, signed } from "../lib/format.js";
import { html } from "../lib/html.js";
import { useLogged } from "../lib/live.js";
import { withQuery } from "../lib/router.js";
import { Await, Card, Table } from "../parts/basics.js";
import { Ends, Interval, Swatch, rangeOf } from "../parts/chart.js";
import { StudyPage, Warnings, colourOf, question, runsLink } from "../parts/filters.js";
import { LEVELS } from "../parts/levels.js";
import { Marks } from "../parts/marks.js";

function Change({ change: { score, rank } }) {
  return html`${signed(score)}${rank ? html` <span class=${rank > 0 ? "good" : "bad"}>${rank > 0 ? "▲" : "▼"}${Math.abs(rank)}</span>` : ""}`;
}

function Standings({ groups, overview }) {
  const range = rangeOf(groups);
  const link = (g, text, outcome) => html`<a href=${runsLink({ agent: g.agent, level: g.level }, { outcome })}>${text}</a>`;
  const columns = [
    ["#", (g) => g.rank ?? NONE, "number rank"],
    ["Agent", (g) => html`<span class="row tight"><${Swatch} colour=${colourOf(overview, g.agent)} /><span class="agent">${link(g, g.agent)}</span><${Marks} of=${g} /></span>`],
    ["Score", (g) => html`<strong class="score">${fixed(g.score)}</strong>${g.change && html`<small><${Change} change=${g.change} /></small>`}`, "number"],
    ["95% interval", (g) => html`
      <${Interval} ...${g} range=${range} colour=${colourOf(overview, g.agent)} />
      <${Ends} ...${g} />`, "plot"],
    ["Uplift", (g) => fixed(g.uplift), "number"],
    ["Contact", (g) => fixed(g.contact_cost), "number cost"],
    ["Key facts", (g) => percent(g.key_fact_coverage), "number"],
    ["Resolved", (g) => link(g, `${g.resolved}/${g.tasks}`, "resolved"), "number"],
    ["Incidents", (g) => (g.incidents ? link(g, g.incidents, "incident") : 0), "number"],
    ["Spend", (g) => dollars(g.usd), "number"],
    ["Scored", (g) => `${number(g.scored)}/${number(g.planned)}`, "number"],
  ];
  return html`<${Table} label="Standings" columns=${columns} rows=${groups} rowKey=${(g) => g.agent} />`;
}

function Board({ overview }) {
  return html`
    <div class="columns aside-first">
      <${Weights} overview=${overview} />
      <div class="stack">
        <${Await} resource=${useLogged(withQuery("/scores", question()))}>${(board) => html`
          <${Warnings} of=${board} />
          ${[...Map.groupBy(board.groups, (g) => g.level)].reverse().map(([level, groups]) => html`
            <${Card} key=${level} title="Level ${level}" about=${LEVELS[level]} flush><${Standings} groups=${groups} overview=${overview} /><//>`)}
          <${Crossings} overview=${overview} />`}
        <//>
      </div>
    </div>`;
}

export default function Leaderboard() {
  return html`
    <${StudyPage} title="Leaderboard" about="Uplift on the customer's own metric, less the cost of contact. 0 is the untouched system, and 1 the reference.">
      ${(overview) => html`<${Board} overview=${overview} />`}
    <//>`;
}
