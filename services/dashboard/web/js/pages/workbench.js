import { useEffect } from "preact/hooks";
import { useResource } from "../lib/api.js";
import { html } from "../lib/html.js";
import { forgetKept } from "../lib/store.js";
import { Await, Card, Empty, Loading, Page, Unavailable } from "../parts/basics.js";
import { Bench } from "../workbench/bench.js";
import { Debrief } from "../workbench/debrief.js";

const POLL_MS = 1000;

const WAITS = {
  grading: ["Your delivery is in production", "It is being run on the customer's held-out data."],
  ended: ["This run is over", "Waiting for its delivery to reach the log. If this lasts, the process that held the run has died, and it will get no score."],
  void: ["This run has no score", "It broke on our side, not yours. A researcher can see why with fdegym status."],
};

export default function Workbench({ id }) {
  const base = `/workbench/runs/${encodeURIComponent(id)}`;
  const resource = useResource(base);
  const state = resource.data?.state;
  useEffect(() => {
    if (state === "graded" || state === "void") forgetKept(base);
    const timer = (state === "grading" || state === "ended") && setInterval(resource.reload, POLL_MS);
    return () => clearInterval(timer);
  }, [state]);
  if (resource.error && !state) return html`<${Unavailable} title="This run cannot be shown" error=${resource.error} back="/practice">All cases<//>`;
  if (state === "open") return html`<${Bench} run=${resource.data} base=${base} onOver=${resource.reload} />`;
  return html`
    <${Await} resource=${resource}>${(run) => run.debrief ? html`<${Debrief} run=${run} />` : html`
      <${Page} title=${run.title} actions=${html`<a class="button" href="/practice">All cases</a>`}>
        <${Card}><${Empty} title=${WAITS[state][0]}>${WAITS[state][1]}<//>${state !== "void" && html`<${Loading} />`}<//>
      <//>`}
    <//>`;
}
