// The question that the leaderboard, the analyses and the list of runs share. It lives in the URL,
// in the API's own parameters.
import { html } from "../lib/html.js";
import { useLogged } from "../lib/live.js";
import { place, queryOf, setQuery, withQuery } from "../lib/router.js";
import { Await, Card, Empty, Page, Select } from "./basics.js";

const QUESTION = ["where", "set", "common", "pool", "pool_people", "interval"];
const DIMENSIONS = ["experiment", "level", "agent", "scenario", "sector"];

export const question = (keys = QUESTION) => queryOf(place.get(), keys);

function narrowed(values) {
  const others = question().where.filter((condition) => !(condition.split("=")[0] in values));
  return [...others, ...Object.entries(values).flatMap(([dimension, value]) => (value ? `${dimension}=${value}` : []))];
}

export const runsLink = (values, more) => withQuery("/runs", { ...question(), where: narrowed(values), ...more });
export const runLink = (run, more) => withQuery(`/runs/${encodeURIComponent(run)}`, { set: question().set, ...more });

function Filters({ overview, children }) {
  const { where, set, common, pool_people } = question();
  const chosen = (dimension) => where.find((c) => c.startsWith(`${dimension}=`))?.slice(dimension.length + 1) ?? "";
  const listed = DIMENSIONS.filter((dimension) => overview.values[dimension].includes(chosen(dimension)));
  const others = where.filter((condition) => !listed.some((dimension) => condition === `${dimension}=${chosen(dimension)}`));
  const change = (values) => setQuery({ ...values, offset: null });
  const chip = (text, values) => html`<button class="chip" title="Remove" onClick=${() => change(values)}>${text} ×</button>`;
  const tick = (key, on, text, title) => html`
    <label class="tick" title=${title}><input type="checkbox" checked=${on.length > 0} onChange=${(e) => change({ [key]: e.target.checked })} />${text}</label>`;
  return html`
    <div class="filters" role="group" aria-label="Filters">
      ${DIMENSIONS.map((dimension) => html`
        <${Select} label=${dimension} name=${dimension} value=${listed.includes(dimension) ? chosen(dimension) : ""}
          options=${[["", "All"], ...overview.values[dimension]]} onChange=${(value) => change({ where: narrowed({ [dimension]: value }) })} />`)}
      ${children}
      ${tick("common", common, "Common tasks", "Keep only the tasks that all agents of a level completed.")}
      ${overview.values.agent.some((agent) => agent.startsWith("person:")) &&
        tick("pool_people", pool_people, "Pool people", "Join all people's first runs as the human baseline.")}
      ${others.map((condition) => chip(condition, { where: where.filter((other) => other !== condition) }))}
      ${set.length > 0 && place.get().pathname !== "/leaderboard" && chip(`weights: ${set.join(", ")}`, { set: null })}
    </div>`;
}

export const NoRuns = () => html`
  <${Empty} title="The log has no runs yet">Run <code>fdegym demo</code> in another terminal, and watch it arrive here.<//>`;

// A page about many runs. Its child draws it from the overview of the log.
export function StudyPage({ moreFilters, children, ...page }) {
  place.use();
  return html`
    <${Page} ...${page}>
      <${Await} resource=${useLogged("/overview")}>${(overview) => overview.values.agent.length === 0
        ? html`<${Card}><${NoRuns} /><//>`
        : html`<${Filters} overview=${overview}>${moreFilters}<//>${children(overview)}`}
      <//>
    <//>`;
}

export const Warnings = ({ of }) => of.warnings.map((text) => html`<p class="notice warn" key=${text}>${text}</p>`);

// An agent keeps its colour on every page.
export const colourOf = (overview, agent) => `var(--series-${(overview.values.agent.indexOf(agent) + 10) % 10})`;
