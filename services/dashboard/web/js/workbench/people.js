import { useEffect, useRef } from "preact/hooks";
import { useAction } from "../lib/api.js";
import { plural } from "../lib/format.js";
import { html } from "../lib/html.js";
import { useKept } from "../lib/store.js";
import { Badge, Problem } from "../parts/basics.js";

function Availability({ person }) {
  if (person.gone) return html`<${Badge} tone="warn">${person.gone_label || "no longer here"}<//>`;
  return person.questions_left != null && html`<${Badge}>${plural(person.questions_left, "question")} left<//>`;
}

function Conversation({ base, person, messages, contact, onBack }) {
  const [text, setText] = useKept(`${base}/to/${person.id}`, "");
  const thread = useRef();
  useEffect(() => thread.current.scrollTo(0, thread.current.scrollHeight), [messages.length]);
  const send = useAction(async () => {
    await contact({ do: "ask", to: person.id, text });
    setText("");
  });
  const onKeyDown = (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && event.target.form.requestSubmit();
  return html`
    <div class="conversation">
      <div class="toolbar">
        <button class="quiet" aria-label="Back to the directory" onClick=${onBack}>‹</button>
        <div class="grow"><strong>${person.name}</strong><small>${person.role}</small></div>
        <${Availability} person=${person} />
      </div>
      <div class="thread" ref=${thread} role="log" tabindex="0" aria-label="Conversation">
        <p class="muted small">${person.about}</p>
        ${messages.map((m) => html`<div class="prose said">${m.text}</div><div class="prose heard">${m.reply}</div>`)}
      </div>
      <form class="padded stack" onSubmit=${send.run}>
        <textarea name="text" rows="4" required maxlength="16000" aria-label="Message to ${person.name}" placeholder="Write to ${person.name}"
          value=${text} onInput=${(e) => setText(e.target.value)} onKeyDown=${onKeyDown} />
        <${Problem} error=${send.error} />
        <div class="row end"><button class="primary" disabled=${send.busy} title="Ctrl+Enter">Send</button></div>
      </form>
    </div>`;
}

export function People({ base, office, contact }) {
  const [chosen, setChosen] = useKept(`${base}/person`, null);
  const messagesTo = (id) => office.history.filter(({ kind, data }) => kind === "message" && data.to === id).map(({ data }) => data);
  const person = office.stakeholders.find(({ id }) => id === chosen);
  if (person) return html`<${Conversation} base=${base} person=${person} messages=${messagesTo(chosen)} contact=${contact} onBack=${() => setChosen(null)} />`;
  return html`
    <ul class="directory">${office.stakeholders.map((p) => html`
      <li key=${p.id}>
        <button name=${p.id} onClick=${() => setChosen(p.id)}>
          <span class="row tight"><strong>${p.name}</strong><${Availability} person=${p} />
            ${messagesTo(p.id).length > 0 && html`<${Badge} tone="accent">${messagesTo(p.id).length} sent<//>`}</span>
          <span>${p.role}</span><small>${p.about}</small>
        </button>
      </li>`)}
    </ul>`;
}
