import { me, useResource } from "../lib/api.js";
import { NONE, fixed } from "../lib/format.js";
import { html } from "../lib/html.js";
import { Await, Card, Empty, Page, Table } from "../parts/basics.js";
import { Ends, Interval, rangeOf } from "../parts/chart.js";
import { LEVELS } from "../parts/levels.js";
import { Marks } from "../parts/marks.js";

// A person's marks say the rest of their label.
const nameOf = (place) => (place.person ? place.agent.replace(/^person:| \(practice\)$/g, "") : place.agent);

function Level({ level, places }) {
  const colour = (p) => (p.person && nameOf(p) === me.get().name ? "var(--accent)" : "var(--neutral)");
  const columns = [
    ["#", (p) => p.rank ?? NONE, "number rank"],
    ["Who", (p) => html`<span class="row tight">${nameOf(p)}<${Marks} of=${p} /></span>`],
    ["Score", (p) => html`<strong>${fixed(p.score)}</strong>`, "number"],
    ["95% interval", (p) => html`<${Interval} ...${p} range=${rangeOf(places)} colour=${colour(p)} /><${Ends} ci95=${p.ci95} units=${p.tasks} />`, "plot"],
    ["Resolved", (p) => `${p.resolved}/${p.tasks}`, "number"],
  ];
  return html`<${Card} title="Level ${level}" about=${LEVELS[level]} flush><${Table} label="Standings" columns=${columns} rows=${places} /><//>`;
}

export default function Standings() {
  return html`
    <${Page} title="Standings" about="People and agents under the same grading. They may have worked different tasks.">
      <${Await} resource=${useResource("/standings")}>${(places) => places.length === 0
        ? html`<${Card}><${Empty}>Nobody has a run yet.<//><//>`
        : [...Map.groupBy(places, (p) => p.level)].reverse().map(([level, rows]) => html`<${Level} key=${level} level=${level} places=${rows} />`)}
      <//>
    <//>`;
}
