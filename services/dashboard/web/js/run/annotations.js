import { fieldsOf, post, useAction } from "../lib/api.js";
import { html } from "../lib/html.js";
import { Badge, Problem } from "../parts/basics.js";

export function Annotations({ annotations }) {
  return annotations.map((a) => html`
    <div class="annotation">
      <strong>${a.author}</strong> ${a.label && html`<${Badge} tone="accent">${a.label}${a.value && ` = ${a.value}`}<//>`}
      ${a.note && html`<div class="prose">${a.note}</div>`}
    </div>`);
}

// Annotates an event, or with none, the run.
export function Annotate({ run, event, onDone }) {
  const add = useAction(async (submitted) => {
    const form = submitted.target;
    await post(`/runs/${encodeURIComponent(run)}/annotations`, { event, ...fieldsOf(submitted) });
    form.reset();
    onDone();
  });
  return html`
    <form class="annotate" onSubmit=${add.run}>
      <input name="label" aria-label="Label" placeholder="Label" maxlength="200" />
      <input name="value" aria-label="Value of the label" placeholder="Value" maxlength="200" />
      <textarea name="note" aria-label="Note" placeholder="Note" rows="2" />
      <button disabled=${add.busy}>Annotate</button>
      <${Problem} error=${add.error} />
    </form>`;
}
