import { useState } from "preact/hooks";
import { fieldsOf, useResource } from "../lib/api.js";
import { NONE, dollars, fixed, percent, plural, taskOf } from "../lib/format.js";
import { html } from "../lib/html.js";
import { useLogged } from "../lib/live.js";
import { go, place, setQuery, withQuery } from "../lib/router.js";
import { Await, Badge, Card, Empty, Pager, Select, Table } from "../parts/basics.js";
import { StudyPage, question, runLink } from "../parts/filters.js";
import { Outcome } from "../parts/marks.js";

const PAGE = 50;
const OUTCOMES = [
  ["", "All"], ["resolved", "Resolved"], ["unresolved", "Not resolved"], ["negative", "Below zero"], ["incident", "With an incident"],
  ["informed", "With every key fact"], ["uninformed", "Lacking a key fact"], ["pending", "Pending"], ["void", "Void"],
];

const asked = (key) => place.get().searchParams.get(key) ?? "";
const ask = (values) => setQuery({ ...values, offset: null });

function Sorter({ by, children }) {
  const sign = { [by]: " ▲", [`-${by}`]: " ▼" }[asked("sort")];
  return html`<button class="sorter" name=${by} onClick=${() => ask({ sort: asked("sort") === `-${by}` ? by : `-${by}` })}>${children}${sign}</button>`;
}

function List() {
  const [picked, setPicked] = useState([]);
  const list = useLogged(withQuery("/runs", { ...question(), ...question(["outcome", "q", "sort", "offset"]), limit: PAGE }));
  const pick = (id, on) => setPicked(on ? [...picked.slice(-1), id] : picked.filter((other) => other !== id));
  const sorted = (by, heading, cell, look) => [html`<${Sorter} by=${by}>${heading}<//>`, cell, look];
  const columns = [
    [html`<span class="unseen">Compare</span>`, (r) => html`
      <input type="checkbox" aria-label="Compare ${r.run}" checked=${picked.includes(r.run)} onChange=${(e) => pick(r.run, e.target.checked)} />`, "rank"],
    sorted("run", "Run", (r) => html`<a class="mono" href=${runLink(r.run)}>${r.run}</a>`),
    sorted("agent", "Agent", (r) => r.agent),
    sorted("task", "Task", taskOf),
    sorted("level", "Level", (r) => r.level),
    ["Outcome", (r) => html`<${Outcome} run=${r} />`],
    sorted("score", "Score", (r) => html`<strong>${fixed(r.score)}</strong>`, "number"),
    sorted("uplift", "Uplift", (r) => fixed(r.uplift), "number"),
    sorted("contact_cost", "Contact", (r) => fixed(r.contact_cost), "number"),
    sorted("key_fact_coverage", "Key facts", (r) => percent(r.key_fact_coverage), "number"),
    sorted("turns", "Turns", (r) => r.turns ?? NONE, "number"),
    sorted("usd", "Spend", (r) => dollars(r.usd), "number"),
  ];
  const actions = html`
    <div class="row">
      <input type="search" name="q" maxlength="200" aria-label="Find a run" placeholder="Run, agent or task" value=${asked("q")} onInput=${(e) => ask({ q: e.target.value })} />
      <button disabled=${picked.length < 2} title="Tick two runs" onClick=${() => go(withQuery("/compare", { run: picked, ...question(["set"]) }))}>Compare two</button>
    </div>`;
  return html`
    <${Card} title=${list.data ? plural(list.data.total, "run") : "Runs"} actions=${actions} flush>
      <${Await} resource=${list}>${({ runs, total }) => html`
        ${runs.length ? html`<${Table} label="Runs" columns=${columns} rows=${runs} rowKey=${(r) => r.run} />` : html`<${Empty}>No run fits these filters.<//>`}
        <${Pager} offset=${Number(asked("offset"))} size=${PAGE} total=${total} onChange=${(offset) => setQuery({ offset: offset || null })} />`}
      <//>
    <//>`;
}

function Matches({ text }) {
  const close = html`<button onClick=${() => ask({ text: null })}>Close</button>`;
  return html`
    <${Card} title="Traces that say “${text}”" actions=${close} flush>
      <${Await} resource=${useResource(withQuery("/search", { q: text, ...question(["where"]) }))}>${({ matches, cut }) => html`
        ${matches.length === 0 && html`<${Empty}>Nothing was found.<//>`}
        <ul class="feed">${matches.map((m) => html`
          <li><a href=${runLink(m.run, { event: m.event })}>${m.excerpt}</a><small><${Badge}>${m.field}<//> ${m.agent} on ${m.task} · ${m.run}</small></li>`)}
          ${cut && html`<li class="muted">The search stopped here. Narrow it, or use <code>fdegym search</code>.</li>`}
        </ul>`}
      <//>
    <//>`;
}

export default function Runs() {
  place.use();
  const search = (event) => {
    event.preventDefault();
    ask(fieldsOf(event));
  };
  const actions = html`
    <form class="row" role="search" onSubmit=${search}>
      <input type="search" name="text" minlength="2" maxlength="200" aria-label="Search the traces" placeholder="Words in any trace" defaultValue=${asked("text")} />
      <button>Search traces</button>
    </form>`;
  const outcome = html`<${Select} label="outcome" name="outcome" value=${asked("outcome")} options=${OUTCOMES} onChange=${(outcome) => ask({ outcome })} />`;
  return html`
    <${StudyPage} title="Runs" actions=${actions} moreFilters=${outcome}>
      ${() => (asked("text") ? html`<${Matches} key=${asked("text")} text=${asked("text")} />` : html`<${List} />`)}
    <//>`;
}
