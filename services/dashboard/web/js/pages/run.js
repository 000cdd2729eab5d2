import { taskOf } from "../lib/format.js";
import { html } from "../lib/html.js";
import { place, withQuery } from "../lib/router.js";
import { Await, Page, Unavailable } from "../parts/basics.js";
import { question } from "../parts/filters.js";
import { Marks, Outcome } from "../parts/marks.js";
import { RunView, useRun } from "../run/view.js";

export default function Run({ id }) {
  const linked = place.use().searchParams.get("event");
  const resource = useRun(id);
  const { set } = question();
  if (resource.error && !resource.data) return html`<${Unavailable} title="This run cannot be shown" error=${resource.error} back="/runs">All runs<//>`;
  return html`
    <${Await} resource=${resource}>${(run) => html`
      <${Page} title="${run.agent} on ${taskOf(run)}"
        about="Run ${run.run} of ${run.experiment} · ${run.level} · repeat ${run.repeat} · world ${run.world_seed}${set.length ? ` · weights ${set.join(", ")}` : ""}"
        actions=${html`
          <${Marks} of=${run} /><${Outcome} run=${run} />
          <a class="button" href=${withQuery("/runs", { set, where: `task=${taskOf(run)}` })}>Other runs of this task</a>`}>
        <${RunView} run=${run} linked=${linked} onAnnotated=${resource.reload} />
      <//>`}
    <//>`;
}
