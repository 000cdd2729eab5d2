// How each kind of event reads in a timeline: its tone, its heading and its body.
import { dollars, duration, number, plural, words } from "../lib/format.js";
import { html } from "../lib/html.js";
import { Long } from "../parts/basics.js";

const prose = (text, look) => html`<${Long} text=${text} look=${look} />`;
const code = (text, look = "") => html`<${Long} text=${text} look="code ${look}" />`;

function argumentsOf(text) {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return { command: text };
  }
}

function toolCall(d) {
  const { command, typed, path, ...rest } = argumentsOf(d.arguments);
  const line = command ?? typed;
  const named = Object.entries(rest).map(([name, value]) => (name === "content" ? String(value) : `${name}: ${value}`));
  const heading = line != null ? (d.name === "terminal" ? "Terminal" : "Command") : `${words(d.name)} ${path ?? ""}`;
  return ["tool", heading + (d.failed ? ", failed" : ""), html`${code([line, ...named].filter(Boolean).join("\n"), "typed")}${code(d.output)}`];
}

function modelCall(d) {
  const tokens = `${number(d.prompt_tokens)} in, ${number(d.completion_tokens)} out${d.usd ? `, ${dollars(d.usd)}` : ""}`;
  if (d.purpose !== "agent") return ["minor", `Model call for the ${d.purpose} (${tokens})`, prose(d.error)];
  return ["thought", html`Turn <span class="muted">${tokens}</span>`, html`${prose(d.reasoning, "prose reasoning")}${prose(d.text)}${prose(d.error)}`];
}

const OUTCOMES = { unanswered: ", who had no answer", off_limits: ", who is off limits", gone: ", who is gone", refused: ", who is out of patience" };

const TELLINGS = {
  briefed: (d) => ["minor", "Briefed", html`<details><summary>The brief</summary><div class="prose">${d.brief}</div></details>`],
  model_call: modelCall,
  tool_call: toolCall,
  message: (d) => ["contact", `Message to ${d.name}${OUTCOMES[d.outcome] ?? ""}`, html`${prose(d.text, "prose said")}${prose(d.reply, "prose heard")}`],
  wait: (d) => ["contact", `Waited ${plural(d.hours, "hour")}`],
  inbox_read: (d) => ["contact", "Read the inbox", d.items?.map((item) => prose(`${item.from}: ${item.text}`, "prose heard"))],
  trial: (d) => ["contact", `Trial ${d.number}`, prose(d.feedback, "prose heard")],
  incident: (d, e) => ["harm", e.producer.startsWith("grader") ? "Incident in production" : "Incident", prose(d.text)],
  notice: (d) => ["minor", `Notice: ${words(d.about)}`, prose(d.text)],
  delivered: (d) => ["milestone", `Delivered after ${duration(d.seconds)}${d.ending === "finished" ? "" : `, at ${words(d.ending)}`}`, prose(d.summary)],
  graded: (d) => ["milestone", `Graded: KPI ${number(d.kpi)}`, prose(d.summary)],
  attempt_started: (d) => ["minor", d.worker ? `Started on ${d.worker}` : "Started"],
  attempt_failed: (d) => ["harm", "The attempt failed", prose(d.error)],
  attempt_voided: (d) => ["harm", "The attempt is void", prose(d.reason)],
  grading_failed: (d) => ["harm", "A grading failed", prose(d.error)],
  run_finished: (d) => (d.gave_up ? ["harm", "Given up", prose(d.gave_up)] : ["minor", "Finished"]),
};

export const TOLD_KINDS = Object.keys(TELLINGS);

export function tell(event) {
  return Object.hasOwn(TELLINGS, event.kind) ? TELLINGS[event.kind](event.data, event) : ["minor", words(event.kind)];
}
