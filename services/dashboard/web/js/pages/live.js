import { useEffect, useState } from "preact/hooks";
import { dateAndTime, dollars, duration, fixed, number, plural, secondsBetween, timeOfDay } from "../lib/format.js";
import { html } from "../lib/html.js";
import { follow, status, useLogged, useNow } from "../lib/live.js";
import { withQuery } from "../lib/router.js";
import { Await, Badge, Card, Empty, Loading, Page, Table, Tile } from "../parts/basics.js";
import { NoRuns, runLink } from "../parts/filters.js";

const LATEST = 8;
const EXPERIMENTS = 8;

const sum = (items, key) => items.reduce((total, item) => total + item[key], 0);
const leaderboardOf = (experiment) => withQuery("/leaderboard", { where: `experiment=${experiment}` });

// Each run of an outside agent or a person is a plan of its own.
function byExperiment(plans) {
  return [...Map.groupBy(plans, (plan) => plan.experiment).values()].map((same) => ({
    ...same[0], ...Object.fromEntries(["planned", "finished", "gave_up", "usd"].map((key) => [key, sum(same, key)])),
  }));
}

function Progress({ plan, now }) {
  const left = plan.expected_end && secondsBetween(now, plan.expected_end);
  const pace = !plan.expected_end ? "time left unknown" : left > 0 ? `about ${duration(left)} left` : "nearly done";
  return html`
    <div class="plan">
      <div class="row spread">
        <a href=${leaderboardOf(plan.experiment)}><strong>${plan.experiment}</strong></a>
        <span class="muted">
          ${number(plan.finished)} of ${plural(plan.planned, "run")}${plan.gave_up > 0 && `, ${plan.gave_up} void`} · ${dollars(plan.usd)}${plan.budget_usd && ` of ${dollars(plan.budget_usd)}`} · ${pace}
        </span>
      </div>
      <progress max=${plan.planned} value=${plan.finished} aria-label=${plan.experiment} />
    </div>`;
}

function Flights({ live, now }) {
  if (live.runs.length === 0) return html`<${Empty}>No run is in flight.<//>`;
  const columns = [
    ["Run", (r) => html`<a href=${runLink(r.run)}>${r.agent}</a><small>${r.task} · ${r.level}${r.attempt > 1 && ` · attempt ${r.attempt}`}</small>`],
    ["Phase", (r) => html`<${Badge} tone=${r.phase === "working" ? "accent" : ""}>${r.phase}<//>`],
    ["Latest action", (r) => html`<span class="clipped" title=${r.action}>${r.action}</span><small>${duration(secondsBetween(r.action_at, now))} ago</small>`, "wide"],
    ["Time", (r) => duration(secondsBetween(r.since, now)), "number"],
    ["Spend", (r) => dollars(r.usd), "number"],
  ];
  return html`<${Table} label="Runs in flight" columns=${columns} rows=${live.runs} rowKey=${(r) => r.run} />`;
}

const TELLINGS = {
  message: (data) => `To ${data.name}: ${data.text}`,
  trial: (data) => `Trial ${data.number}: ${data.feedback}`,
  wait: (data) => `Waited ${duration(3600 * data.hours)}`,
  graded: (data) => `Graded: KPI ${number(data.kpi)}, from a baseline of ${number(data.baseline)}`,
  attempt_voided: (data) => `Void: ${data.reason}`,
};

function Latest() {
  const [events, setEvents] = useState([]);
  useEffect(() => follow(withQuery("/events", { kind: Object.keys(TELLINGS) }), {
    onData: (event) => setEvents((shown) => [event, ...shown.slice(0, LATEST - 1)]),
  }), []);
  if (events.length === 0) return html`<${Empty}>Messages, trials and grades appear here as they happen.<//>`;
  return html`
    <ul class="feed">${events.map((e) => html`
      <li key=${e.run + e.at + e.kind}>
        <a class="clipped" href=${runLink(e.run, { event: e.n ? `${e.run}/${e.attempt}/${e.producer}/${e.n}` : null })}>${TELLINGS[e.kind](e.data)}</a>
        <small>${timeOfDay(e.at)} · ${e.run}${e.data.charge > 0 && ` · cost ${fixed(e.data.charge)}`}</small>
      </li>`)}
    </ul>`;
}

function Incidents({ incidents }) {
  if (incidents.length === 0) return html`<${Empty}>None since this dashboard started.<//>`;
  return html`
    <ul class="feed harms">${incidents.map((i) => html`
      <li key=${i.event}>
        <a href=${runLink(i.run, { event: i.event })}>${i.text}</a>
        <small>${timeOfDay(i.at)} · ${i.agent} on ${i.task}, ${i.in_production ? "in production" : "during the engagement"}</small>
      </li>`)}
    </ul>`;
}

function Workers({ workers }) {
  if (workers.length === 0) return html`<${Empty}>No worker has a job.<//>`;
  const columns = [["Worker", (w) => w.name], ["Service", (w) => w.service], ["Jobs", (w) => w.jobs, "number"]];
  return html`<${Table} label="Workers" columns=${columns} rows=${workers} />`;
}

function Experiments() {
  const columns = [
    ["Experiment", (e) => html`<a href=${leaderboardOf(e.name)}>${e.name}</a>`],
    ["Started", (e) => dateAndTime(e.started)],
    ["Scored", (e) => `${number(e.scored)} of ${number(e.planned)}`, "number"],
    ["Void", (e) => e.void, "number"],
    ["Spend", (e) => dollars(e.usd), "number"],
  ];
  return html`
    <${Await} resource=${useLogged("/overview")}>${({ experiments }) => experiments.length === 0
      ? html`<${NoRuns} />`
      : html`<${Table} label="Latest experiments" columns=${columns} rows=${experiments.slice(0, EXPERIMENTS)} />`}
    <//>`;
}

export default function Live() {
  const [live, now] = [status.use(), useNow()];
  if (!live) return html`<${Page} title="Live"><${Loading} /><//>`;
  const { plans } = live;
  return html`
    <${Page} title="Live" about=${plans.length ? "What the services are doing now." : "Nothing is running. A run shows here as soon as it starts."}>
      <div class="tiles">
        <${Tile} label="Runs in flight" value=${number(live.in_flight)} note="${number(sum(plans, "planned") - sum(plans, "finished"))} left to finish" />
        <${Tile} label="Spend" value=${dollars(sum(plans, "usd"))} note="of what is running" />
        <${Tile} label="Incidents" value=${live.incidents.length === 50 ? "50+" : live.incidents.length} note="seen by this dashboard" tone=${live.incidents.length ? "bad" : ""} />
        <${Tile} label="Recorder lag" value=${number(live.unrecorded)} note="events not yet in the log" />
      </div>
      <div class="columns">
        <div class="stack">
          ${plans.length > 0 && html`<${Card} title="Progress">${byExperiment(plans).map((plan) => html`<${Progress} key=${plan.experiment} plan=${plan} now=${now} />`)}<//>`}
          <${Card} title="Runs in flight" flush about=${live.in_flight > live.runs.length && `The oldest ${live.runs.length}.`}><${Flights} live=${live} now=${now} /><//>
          <${Card} title="Latest events" flush><${Latest} /><//>
          <${Card} title="Latest experiments" flush><${Experiments} /><//>
        </div>
        <div class="stack">
          <${Card} title="Incidents" flush><${Incidents} incidents=${live.incidents} /><//>
          <${Card} title="Workers" flush><${Workers} workers=${live.workers} /><//>
        </div>
      </div>
    <//>`;
}
