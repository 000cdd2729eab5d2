import { useState } from "preact/hooks";
import { fieldsOf, post, useAction, useResource } from "../lib/api.js";
import { fixed, percent, plural } from "../lib/format.js";
import { html } from "../lib/html.js";
import { go } from "../lib/router.js";
import { Await, Badge, Card, Empty, Page, Problem, Select } from "../parts/basics.js";
import { LEVELS } from "../parts/levels.js";

const TONES = { open: "accent", resolved: "good", attempted: "warn", new: "" };

function Start({ listing }) {
  const start = useAction(async (event) => {
    const { run } = await post("/workbench/runs", { scenario: listing.scenario, ...fieldsOf(event) });
    go(`/practice/${run}`);
  });
  const again = listing.runs.length > 0;
  return html`
    <form class="start" onSubmit=${start.run}>
      <select name="level" aria-label="How much the brief says">
        ${listing.levels.toReversed().map((level) => html`<option value=${level}>${level}: ${LEVELS[level]}</option>`)}
      </select>
      <button class=${again ? "" : "primary"} disabled=${start.busy}>${start.busy ? "Starting…" : again ? "Practise" : "Start"}</button>
    </form>
    <${Problem} error=${start.error} />`;
}

function Case({ listing }) {
  const { title, customer, sector, difficulty, status, acceptance, first_runs, unseen, runs } = listing;
  const told = (run) => (run.open ? "Continue" : run.score == null ? "No score" : `Scored ${fixed(run.score)}`);
  return html`
    <section class="card case" data-scenario=${listing.scenario}>
      <div class="row tight">
        ${sector && html`<${Badge}>${sector}<//>`}${difficulty && html`<${Badge}>${difficulty}<//>`}
        <span class="grow" /><${Badge} tone=${TONES[status]}>${status}<//>
      </div>
      <div class="grow"><h2>${title}</h2><p class="muted">${customer}</p></div>
      <p class="muted small">
        ${acceptance == null ? "No first run yet" : `${percent(acceptance)} of ${plural(first_runs, "first run")} resolved`} · ${plural(unseen, "variant")} you have not seen
      </p>
      ${runs.length > 0 && html`<div class="row tight">${runs.map((run) => html`
        <a class="button ${run.open ? "primary" : "quiet"}" href="/practice/${run.run}">${told(run)} at ${run.level}${run.practice && ", practice"}</a>`)}</div>`}
      ${status !== "open" && html`<${Start} listing=${listing} />`}
    </section>`;
}

function Shelf({ cases }) {
  const [wanted, setWanted] = useState({ sector: "", difficulty: "", status: "" });
  const shown = cases.filter((listing) => Object.entries(wanted).every(([key, value]) => !value || listing[key] === value));
  return html`
    <div class="filters">${Object.keys(wanted).map((key) => html`
      <${Select} label=${key} value=${wanted[key]} onChange=${(value) => setWanted({ ...wanted, [key]: value })}
        options=${[["", "All"], ...[...new Set(cases.map((listing) => listing[key]))].filter(Boolean).sort()]} />`)}
    </div>
    ${shown.length === 0 && html`<${Card}><${Empty}>No case fits these filters.<//><//>`}
    <div class="shelf">${shown.map((listing) => html`<${Case} key=${listing.scenario} listing=${listing} />`)}</div>`;
}

export default function Library() {
  return html`
    <${Page} title="Practice" about="Work a customer's case with the tools, the people and the grading that agents get. Only your first run of a case counts toward the baseline.">
      <${Await} resource=${useResource("/workbench/cases")}>${(cases) => html`<${Shelf} cases=${cases} />`}<//>
    <//>`;
}
