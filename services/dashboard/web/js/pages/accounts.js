import { useState } from "preact/hooks";
import { me, post, useAction, useResource } from "../lib/api.js";
import { dateAndTime } from "../lib/format.js";
import { html } from "../lib/html.js";
import { Await, Badge, Card, Page, Problem, Table } from "../parts/basics.js";

export default function Accounts() {
  const accounts = useResource("/accounts");
  const [link, setLink] = useState();
  const invite = useAction(async (invitee) => {
    const { path } = await post("/invitations", invitee);
    setLink({ url: location.origin + path, whom: invitee.name ?? `a new ${invitee.role}` });
  });
  const disable = useAction(async (name) => {
    if (confirm(`Sign ${name} out, and keep them out until they get a new link?`)) await post(`/accounts/${name}/disable`);
    accounts.reload();
  });
  const columns = [
    ["Name", (a) => html`${a.name} ${a.disabled && html`<${Badge} tone="warn">disabled<//>`}`],
    ["Role", (a) => a.role],
    ["Joined", (a) => dateAndTime(a.joined), "joined"],
    [html`<span class="unseen">Actions</span>`, (a) => html`
      <button class="quiet" onClick=${() => invite.run({ name: a.name })}>Link for a new password</button>
      <button class="quiet" disabled=${a.disabled || a.name === me.get().name} onClick=${() => disable.run(a.name)}>Disable</button>`, "number"],
  ];
  const actions = html`
    <button onClick=${() => invite.run({ role: "researcher" })}>Invite a researcher</button>
    <button class="primary" onClick=${() => invite.run({ role: "learner" })}>Invite a learner</button>`;
  return html`
    <${Page} title="Accounts" about="Researchers see everything. Learners see their own runs and the standings." actions=${actions}>
      <${Problem} error=${invite.error ?? disable.error} />
      ${link && html`
        <${Card} title="Send this link to ${link.whom}" about="It works once, within seven days, and is not shown again.">
          <input class="mono" readonly aria-label="The invitation" value=${link.url} onFocus=${(e) => e.target.select()} />
        <//>`}
      <${Card} flush><${Await} resource=${accounts}>${(rows) => html`<${Table} label="Accounts" columns=${columns} rows=${rows} />`}<//><//>
    <//>`;
}
