import { HeatMap, Points } from "../analysis/grids.js";
import { Discovery, Ladder, Spend } from "../analysis/plots.js";
import { html } from "../lib/html.js";
import { useLogged } from "../lib/live.js";
import { withQuery } from "../lib/router.js";
import { Await, Card } from "../parts/basics.js";
import { StudyPage, Warnings, colourOf, question } from "../parts/filters.js";

function Analyses({ overview }) {
  const colour = (agent) => colourOf(overview, agent);
  return html`
    <${Await} resource=${useLogged(withQuery("/analyses", question()))}>${(all) => html`
      <${Warnings} of=${all} />
      <div class="halves">
        <${Card} title="The level ladder" about="What each vaguer brief costs, on the tasks that an agent ran at all of its levels.">
          <${Ladder} rows=${all.ladder} colour=${colour} />
        <//>
        <${Card} title="Discovery against delivery" about="A run delivers when its uplift reaches ${all.weights.threshold}.">
          <${Discovery} rows=${all.discovery} colour=${colour} />
        <//>
        <${Card} title="Where the points went" about="The figure is 1 − score. A bar leaves out what the floor, or beating the reference, gave back.">
          <${Points} rows=${all.points} />
        <//>
        <${Card} title="Spend against score" about="The agent's own model use, in its counted attempts.">
          <${Spend} rows=${all.spend} colour=${colour} />
        <//>
      </div>
      <${Card} title="Scenario by agent" about="The mean score over each scenario's variants." flush><${HeatMap} rows=${all.matrix} /><//>`}
    <//>`;
}

export default function Analysis() {
  return html`<${StudyPage} title="Analysis" about="Every mark leads to its runs.">${(overview) => html`<${Analyses} overview=${overview} />`}<//>`;
}
