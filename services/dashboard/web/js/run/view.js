import { useEffect, useState } from "preact/hooks";
import { useResource } from "../lib/api.js";
import { dollars, duration, fixed, percent, plural } from "../lib/format.js";
import { html } from "../lib/html.js";
import { useLogged } from "../lib/live.js";
import { setQuery, withQuery } from "../lib/router.js";
import { Arithmetic } from "../parts/arithmetic.js";
import { Await, Badge, Card, Choice, Pager, Select, Tile } from "../parts/basics.js";
import { Diff } from "../parts/diff.js";
import { question } from "../parts/filters.js";
import { Annotate, Annotations } from "./annotations.js";
import { TOLD_KINDS } from "./happenings.js";
import { Progress } from "./progress.js";
import { Timeline } from "./timeline.js";

const PAGE = 200;
const LAST_PAGE = -1;
const KINDS = {
  story: TOLD_KINDS,
  contacts: ["message", "wait", "inbox_read", "trial", "incident"],
  commands: ["tool_call"],
  all: [],
};
const VIEWS = [["story", "Story"], ["contacts", "Contacts"], ["commands", "Commands"], ["all", "Every event"], ["diff", "Delivery"]];

const pathOf = (id) => `/runs/${encodeURIComponent(id)}`;

export const useRun = (id) => useLogged(withQuery(pathOf(id), question(["set"])));

function Delivery({ id }) {
  return html`<${Await} resource=${useResource(`${pathOf(id)}/diff`)}>${(changes) => html`<${Diff} changes=${changes} />`}<//>`;
}

function Tiles({ run }) {
  const learned = run.key_facts.filter((fact) => fact.learned).length;
  return html`
    <div class="tiles">
      <${Tile} label="Score" value=${fixed(run.score)} tone=${run.resolved ? "good" : run.incidents.length ? "bad" : ""} note=${run.reason ?? "uplift less contact"} />
      <${Tile} label="Uplift" value=${fixed(run.uplift)} note=${plural(run.incidents.length, "incident")} />
      <${Tile} label="Contact cost" value=${fixed(run.contact_cost)} note=${run.score != null && `${learned} of ${plural(run.key_facts.length, "key fact")}, ${percent(run.key_fact_coverage)}`} />
      <${Tile} label="Spend" value=${dollars(run.usd)} note=${run.score != null && `${run.turns ? `${plural(run.turns, "turn")} ` : ""}in ${duration(run.seconds)}`} />
    </div>`;
}

function Attempts({ run, shown, onChange }) {
  const name = (n) => `${n}, ${n === run.counted ? "which counts" : n < run.attempts || run.status === "void" ? "void" : "under way"}`;
  const options = Array.from({ length: run.attempts }, (_, i) => [i + 1, name(i + 1)]);
  return run.attempts > 1 && html`<${Select} label="Attempt" name="attempt" value=${shown} options=${options} onChange=${onChange} />`;
}

// All about one run. Linked is the id of an event to show.
export function RunView({ run, linked, onAnnotated }) {
  const live = run.status === "pending";
  const [view, setView] = useState({ kinds: "story", offset: live ? LAST_PAGE : 0 });
  const asked = linked ? { event: linked } : { attempt: view.attempt, offset: view.offset };
  const timeline = useLogged(withQuery(`${pathOf(run.run)}/events`, { ...asked, kind: KINDS[view.kinds], limit: PAGE, ...question(["set"]) }), live);
  const change = (next) => {
    if (linked) setQuery({ event: null });
    setView({ ...view, attempt: linked ? timeline.data?.attempt : view.attempt, offset: 0, ...next });
  };
  // A linked event may be of a kind that the view leaves out.
  useEffect(() => void (linked && timeline.error?.status === 404 && setView({ ...view, kinds: "all" })), [timeline.error]);
  const turn = (offset) => change({ offset: live && offset + PAGE >= timeline.data.total ? LAST_PAGE : offset });
  const pager = timeline.data && html`<${Pager} offset=${timeline.data.offset} size=${PAGE} total=${timeline.data.total} onChange=${turn} />`;
  const actions = html`
    <div class="row">
      <${Attempts} run=${run} shown=${timeline.data?.attempt} onChange=${(attempt) => change({ attempt })} />
      <${Choice} label="What to show" value=${view.kinds} options=${VIEWS} onChange=${(kinds) => change({ kinds })} />
    </div>`;
  return html`
    <${Tiles} run=${run} />
    ${run.incidents.map((text) => html`<p class="notice bad"><strong>Incident.</strong> ${text}</p>`)}
    ${run.withheld && html`<p class="notice">Until this outside agent delivers, its run shows only what the agent has seen.</p>`}
    <div class="columns run">
      <${Card} title="Timeline" actions=${actions}>
        ${view.kinds === "diff" ? html`<${Delivery} id=${run.run} />` : html`
          <${Await} resource=${timeline}>${(data) => html`
            ${pager}<${Timeline} timeline=${data} run=${run} linked=${linked} onAnnotated=${onAnnotated} />${pager}
            ${live && html`<p class="connection connected"><i />Following this run as it goes on.</p>`}`}
          <//>`}
      <//>
      <div class="stack">
        ${run.arithmetic && html`
          <${Card} title="The score">
            <${Arithmetic} of=${run.arithmetic} />
            <div class="row tight">${run.key_facts.map(({ id, learned }) => html`<${Badge} tone=${learned ? "good" : ""}>${learned ? "✓" : "missed"} ${id}<//>`)}</div>
          <//>`}
        ${!run.withheld && html`
          <${Card} title="Cost and coverage">${timeline.data && html`<${Progress} run=${run.run} timeline=${timeline.data} />`}<//>
          <${Card} title="Annotations">
            <${Annotations} annotations=${run.annotations.filter((a) => !a.event)} />
            <${Annotate} run=${run.run} onDone=${onAnnotated} />
          <//>`}
      </div>
    </div>`;
}
