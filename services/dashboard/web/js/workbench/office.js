import { useState } from "preact/hooks";
import { fieldsOf, post, useAction, useResource } from "../lib/api.js";
import { plural } from "../lib/format.js";
import { html } from "../lib/html.js";
import { useKept } from "../lib/store.js";
import { Await, Choice, Empty, Problem } from "../parts/basics.js";
import { People } from "./people.js";

const past = (office, kind) => office.history.filter((entry) => entry.kind === kind).map(({ data }) => data);

function Inbox({ office, contact }) {
  const read = useAction(() => contact({ do: "inbox" }));
  const items = past(office, "inbox_read").flatMap((reading) => reading.items).toReversed();
  return html`
    <div class="padded stack">
      ${office.inbox_new > 0 && html`<button class="primary" disabled=${read.busy} onClick=${read.run}>Open ${plural(office.inbox_new, "new message")}</button>`}
      <${Problem} error=${read.error} />
      ${items.length + office.inbox_new === 0 && html`<${Empty}>Nothing has come for you.<//>`}
      ${items.map((item) => html`<div><strong>${item.from}</strong><div class="prose heard">${item.text}</div></div>`)}
    </div>`;
}

function Calendar({ office, contact }) {
  const wait = useAction((event) => {
    const { length, unit } = fieldsOf(event);
    return contact({ do: "wait", hours: length * unit });
  });
  if (!office.at) return html`<${Empty}>This engagement has no calendar.<//>`;
  const nameOf = { message: (data) => `Wrote to ${data.name}`, wait: (data) => `Waited ${plural(data.hours, "hour")}`, inbox_read: () => "Read the inbox" };
  const dated = office.history.filter(({ kind, data }) => data.clock && kind in nameOf).toReversed();
  return html`
    <div class="padded stack">
      <div class="tile"><span>At the customer's it is</span><strong>${office.at}</strong><small>Messages take time too.</small></div>
      <form class="row" onSubmit=${wait.run}>
        <input name="length" type="number" min="0.5" step="0.5" defaultValue="1" required aria-label="How long" />
        <select name="unit" aria-label="Unit"><option value="24">days</option><option value="1">hours</option></select>
        <button disabled=${wait.busy}>Wait</button>
      </form>
      <${Problem} error=${wait.error} />
    </div>
    <ul class="feed">${dated.map(({ kind, data }) => html`<li>${nameOf[kind](data)}<small>${data.clock.slice(0, 16).replace("T", " ")}</small></li>`)}</ul>`;
}

function Trials({ office, contact }) {
  const [refusal, setRefusal] = useState("");
  const trial = useAction(async () => {
    const view = await contact({ do: "trial" });
    setRefusal(view.day ? "" : view.feedback);
  });
  return html`
    <div class="padded stack">
      <p class="muted">The customer tries <code>system/</code> as it is saved, and reports back.</p>
      <button class="primary" name="trial" disabled=${trial.busy} onClick=${trial.run}>${trial.busy ? "Trying it…" : "Ask for a trial run"}</button>
      <${Problem} error=${trial.error} />
      ${refusal && html`<p class="notice warn" role="status">${refusal}</p>`}
      ${past(office, "trial").toReversed().map((t) => html`<div><strong>Trial ${t.number}</strong><div class="prose heard">${t.feedback}</div></div>`)}
    </div>`;
}

const PANELS = { people: People, inbox: Inbox, calendar: Calendar, trials: Trials };

// Everything by which a person reaches the customer.
export function Office({ base, version, hasTrials, onChanged }) {
  const [tab, setTab] = useKept(`${base}/office`, "people");
  const office = useResource(`${base}/office`, version);
  const contact = (approach) => post(`${base}/contacts`, approach).finally(onChanged);
  const unread = office.data?.inbox_new;
  const tabs = [["people", "People"], ["inbox", unread ? `Inbox (${unread})` : "Inbox"], ["calendar", "Calendar"], ...(hasTrials ? [["trials", "Trials"]] : [])];
  return html`
    <section class="pane office" aria-label="The customer">
      <${Choice} look="tabs" label="What to show of the customer" value=${tab} options=${tabs} onChange=${setTab} />
      <div class="body"><${Await} resource=${office}>${(data) => html`<${PANELS[tab]} base=${base} office=${data} contact=${contact} />`}<//></div>
    </section>`;
}
