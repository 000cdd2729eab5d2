import { fixed, number } from "../lib/format.js";
import { html } from "../lib/html.js";

// Where points go, in the order of the API's losses.
export const LOSSES = [
  ["uplift_not_reached", "Uplift not reached", "var(--neutral)"],
  ["incident", "Incident", "var(--bad)"],
  ["key_messages", "Messages that won a key fact", "var(--series-0)"],
  ["other_messages", "Other messages", "var(--series-1)"],
  ["surcharges", "Surcharges", "var(--series-3)"],
  ["trials", "Trials", "var(--series-2)"],
  ["waiting", "Waiting", "var(--series-4)"],
  ["model", "Model use", "var(--series-5)"],
];

export function Arithmetic({ of: a }) {
  const line = (name, value, look) => html`<div class=${look}><dt>${name}</dt><dd>${value}</dd></div>`;
  const charges = LOSSES.slice(2).filter(([key]) => a.losses[key] !== 0);
  return html`
    <dl class="sums">
      ${line(a.kpi_name ? `KPI: ${a.kpi_name}` : "KPI", number(a.kpi))}
      ${line("Baseline, the untouched system", number(a.baseline), "minor")}
      ${line("Reference solution", number(a.reference), "minor")}
      ${line("u = (KPI − baseline) / (reference − baseline)", fixed(a.measured, 4), "ruled")}
      ${line(a.harmed ? "Uplift U, after an incident" : "Uplift U = u", fixed(a.uplift, 4))}
      ${line("Contact cost C", fixed(a.contact_cost, 4))}
      ${charges.map(([key, name]) => line(name, fixed(a.losses[key], 4), "minor"))}
      ${line("Score S = U − C", fixed(a.score, 4), "ruled total")}
      ${a.in_means !== a.score && line("In means, with U floored", fixed(a.in_means, 4), "minor")}
    </dl>
    <p class="muted small">A run is resolved with a score of ${a.threshold} or more, and no incident that counts.</p>`;
}
