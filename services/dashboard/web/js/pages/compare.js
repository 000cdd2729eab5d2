import { taskOf } from "../lib/format.js";
import { html } from "../lib/html.js";
import { place } from "../lib/router.js";
import { Await, Card, Empty, Page } from "../parts/basics.js";
import { runLink } from "../parts/filters.js";
import { Marks, Outcome } from "../parts/marks.js";
import { RunView, useRun } from "../run/view.js";

function Side({ id }) {
  const resource = useRun(id);
  return html`
    <${Await} resource=${resource}>${(run) => html`
      <header class="row spread">
        <div><h2><a href=${runLink(id)}>${run.agent}</a></h2><p class="muted">${taskOf(run)} · ${run.level} · ${id}</p></div>
        <div class="row tight"><${Marks} of=${run} /><${Outcome} run=${run} /></div>
      </header>
      <${RunView} run=${run} onAnnotated=${resource.reload} />`}
    <//>`;
}

export default function Compare() {
  const ids = place.use().searchParams.getAll("run");
  return html`
    <${Page} title="Two runs side by side">${ids.length === 2
      ? html`<div class="halves sides">${ids.map((id, i) => html`<${Side} key=${i + id} id=${id} />`)}</div>`
      : html`<${Card}><${Empty}>Tick two on the page of <a href="/runs">runs</a>.<//><//>`}
    <//>`;
}
