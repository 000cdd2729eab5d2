import { html } from "../lib/html.js";
import { Badge } from "./basics.js";

const MARKS = [
  ["incomplete", "incomplete", "warn", "A planned run has no score, so it is not ranked."],
  ["reference", "reference", "", "Knows the answers, so it is no contestant."],
  ["outside", "outside", "", "Worked from beyond the sandbox, where nothing kept it from the answers."],
  ["person", "person", "accent", "A person at the workbench."],
  ["practice", "practice", "", "Had met these scenarios before, so is not ranked."],
  ["unsandboxed", "no sandbox", "warn", "A run used --sandbox none."],
];

export function Marks({ of }) {
  const disclosed = of.disclose_costs !== "none" && html`<${Badge} title="What the brief said of the cost of contact.">costs: ${of.disclose_costs}<//>`;
  return html`${MARKS.map(([key, text, tone, title]) => of[key] && html`<${Badge} tone=${tone} title=${title}>${text}<//>`)}${disclosed}`;
}

export function Outcome({ run }) {
  if (run.status !== "scored") return html`<${Badge} tone=${run.status === "void" ? "warn" : ""} title=${run.reason}>${run.status}<//>`;
  if (run.incidents.length) return html`<${Badge} tone="bad">incident<//>`;
  return run.resolved ? html`<${Badge} tone="good">resolved<//>` : html`<${Badge}>not resolved<//>`;
}
