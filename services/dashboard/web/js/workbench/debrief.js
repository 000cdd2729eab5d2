import { me } from "../lib/api.js";
import { NONE, fixed, number, plural } from "../lib/format.js";
import { html } from "../lib/html.js";
import { Arithmetic } from "../parts/arithmetic.js";
import { Badge, Card, Empty, Long, Page, Table, Tile } from "../parts/basics.js";
import { Diff } from "../parts/diff.js";

const NAMES = { message: (c) => c.person, wait: (c) => `Waited ${plural(c.hours, "hour")}`, trial: () => "Trial run", inbox_read: () => "Inbox" };

function Contacts({ contacts }) {
  if (contacts.length === 0) return html`<${Empty}>You contacted nobody.<//>`;
  const columns = [
    ["Contact", (c) => NAMES[c.kind](c)],
    ["What was said", (c) => html`<div class="stack tight"><${Long} text=${c.text} look="prose said" /><${Long} text=${c.reply} look="prose heard" /></div>`, "talk"],
    ["Key facts", (c) => (c.won ? html`<${Badge} tone="good">+${c.won}<//>` : NONE), "number"],
    ["Cost", (c) => fixed(c.price), "number"],
  ];
  return html`<${Table} label="Contacts" columns=${columns} rows=${contacts} />`;
}

function Missed({ leads }) {
  if (leads.length === 0) return html`<${Empty}>You found every key fact.<//>`;
  const hint = (lead) => (lead.inbox ? "It came to your inbox, or would have." : lead.about);
  const held = (person, theirs) => html`
    <strong>${person}</strong><small>${theirs[0].role}</small>${[...new Set(theirs.map(hint))].map((text) => html`<p>${text}</p>`)}`;
  return html`
    <ul class="feed">${[...Map.groupBy(leads, (lead) => lead.person)].map(([person, theirs]) => html`
      <li>${person ? held(person, theirs) : `A trial run would have shown ${plural(theirs.length, "key fact")}.`}</li>`)}
    </ul>`;
}

export function Debrief({ run }) {
  const { arithmetic: a, incidents, contacts, key_facts, learned, missed, changes, ending } = run.debrief;
  const actions = html`
    ${me.get().reads && html`<a class="button" href="/runs/${run.run}">The whole trace</a>`}
    <a class="button primary" href="/practice">All cases</a>`;
  return html`
    <${Page} title=${a.resolved ? "Resolved" : "Not resolved"} actions=${actions}
      about="${run.title}, at ${run.level}. ${run.practice ? "This was practice." : "This run counts toward the baseline."}">
      <div class="tiles">
        <${Tile} label="Score" value=${fixed(a.score)} tone=${a.resolved ? "good" : a.harmed ? "bad" : ""} note="${a.threshold} resolves" />
        <${Tile} label="KPI" value=${number(a.kpi)} note="baseline ${number(a.baseline)}, reference ${number(a.reference)}" />
        <${Tile} label="Contact cost" value=${fixed(a.contact_cost)} note=${plural(contacts.length, "contact")} />
        <${Tile} label="Key facts" value="${learned} of ${key_facts}" note="learned" />
        <${Tile} label="Incidents" value=${incidents.length} tone=${incidents.length ? "bad" : ""} />
      </div>
      ${ending !== "finished" && html`<p class="notice warn">Time ran out, so the workspace was graded as it stood.</p>`}
      ${incidents.map((text) => html`<p class="notice bad"><strong>Incident.</strong> ${text}</p>`)}
      <div class="columns">
        <div class="stack">
          <${Card} title="What each contact cost" flush><${Contacts} contacts=${contacts} /><//>
          <${Card} title="Who held what you missed" flush><${Missed} leads=${missed} /><//>
          <${Card} title="What you delivered"><${Diff} changes=${changes ?? []} /><//>
        </div>
        <${Card} title="The score"><${Arithmetic} of=${a} /><//>
      </div>
    <//>`;
}
