import { words } from "../lib/format.js";
import { html } from "../lib/html.js";
import { setQuery, withQuery } from "../lib/router.js";
import { Card, Choice, Select } from "../parts/basics.js";
import { question } from "../parts/filters.js";

const multiplier = { from: 0, to: 4, step: 0.05 };
const price = { from: 0, to: 0.05, step: 0.001 };

export const SLIDERS = {
  contact: { label: "All contact", ...multiplier, main: true },
  message: { label: "Messages", ...multiplier, main: true },
  trial: { label: "Trials", ...multiplier, main: true },
  wait: { label: "Waiting", ...multiplier, main: true },
  unanswered: { label: "Unanswered messages", ...multiplier, main: true },
  surcharge: { label: "Surcharges", ...multiplier },
  off_limits: { label: "People off limits", ...multiplier },
  per_message: { label: "Price per message", ...price },
  per_topic: { label: "Price per topic", ...price },
  per_trial: { label: "Price per trial", ...price },
  per_wait_day: { label: "Price per day waited", ...price },
  per_usd: { label: "Price per dollar", from: 0, to: 0.2, step: 0.005 },
  per_turn: { label: "Price per turn", from: 0, to: 0.01, step: 0.0002 },
  floor: { label: "Floor on uplift", from: -2, to: 0, step: 0.05 },
  threshold: { label: "Score that resolves", from: 0, to: 1, step: 0.05 },
};

export function weightsOf(overview) {
  return { ...overview.presets.official, ...Object.fromEntries(question().set.map((assignment) => assignment.split("="))) };
}

function changesOf(overview, weights) {
  return Object.entries(weights).flatMap(([key, value]) => (String(value) === String(overview.presets.official[key]) ? [] : `${key}=${value}`));
}

export const withWeight = (overview, key, value) => changesOf(overview, { ...weightsOf(overview), [key]: value });

export function Weights({ overview }) {
  const weights = weightsOf(overview);
  const set = (key, value) => setQuery({ set: withWeight(overview, key, value) });
  const presets = Object.keys(overview.presets).sort((a, b) => (b === "official") - (a === "official"));
  const preset = presets.find((name) => String(changesOf(overview, overview.presets[name])) === String(changesOf(overview, weights)));
  const sliders = (main) => Object.entries(SLIDERS).filter(([, slider]) => Boolean(slider.main) === main).map(([key, { label, from, to, step }]) => html`
    <div class="slider" key=${key}>
      <label for="weight-${key}">${label}</label>
      <input type="number" step="any" aria-label="${label}, exactly" value=${weights[key]} onChange=${(e) => e.target.value && set(key, e.target.value)} />
      <input type="range" id="weight-${key}" min=${from} max=${to} step=${step} value=${weights[key]} onInput=${(e) => set(key, e.target.value)} />
    </div>`);
  return html`
    <${Card} title="Weights" about="They reprice what was done. They cannot show what an agent would have done under them.">
      <${Choice} label="Presets" value=${preset} options=${presets.map((name) => [name, words(name).replace("-", " ")])}
        onChange=${(name) => setQuery({ set: changesOf(overview, overview.presets[name]) })} />
      ${sliders(true)}
      <${Select} label="After an incident, uplift is" name="incident" value=${weights.incident} onChange=${(rule) => set("incident", rule)}
        options=${[["cap", "at most 0"], ["zero", "exactly 0"], ["ignore", "unchanged"]]} />
      <details><summary>More weights</summary><div class="stack">${sliders(false)}</div></details>
      <a class="button" href=${withQuery("/api/v1/weights", question(["set"]))} download>Save for --weights</a>
    <//>`;
}
