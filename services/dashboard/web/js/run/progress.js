import { fixed, percent, secondsBetween, stopwatch } from "../lib/format.js";
import { html } from "../lib/html.js";
import { Empty } from "../parts/basics.js";
import { Chart, Dot, Line, axis } from "../parts/chart.js";
import { runLink } from "../parts/filters.js";

const MOST_DOTS = 100;

// Cost and coverage over one attempt's time.
export function Progress({ run, timeline: { progress, began, ended } }) {
  if (progress.length === 0) return html`<${Empty}>No contact has been made.<//>`;
  const [seconds, end] = [(step) => secondsBetween(began, step.at), secondsBetween(began, ended)];
  const x = axis([0, end], { title: "Time", format: end < 10 ? (s) => `${s} s` : stopwatch, exact: true });
  const staircase = (key, y, colour, format) => {
    const corners = progress.flatMap((step, i) => [[seconds(step), progress[i - 1]?.[key] ?? 0], [seconds(step), step[key]]]);
    return html`
      <${Chart} label=${y.title} height=${160} x=${x} y=${y}>${(px, py) => html`
        <${Line} colour=${colour} points=${[[0, 0], ...corners, [end, progress.at(-1)[key]]].map(([at, value]) => [px(at), py(value)])} />
        ${progress.slice(0, MOST_DOTS).map((step) => html`
          <${Dot} x=${px(seconds(step))} y=${py(step[key])} radius="3.5" colour=${colour} href=${runLink(run, { event: step.event })}
            text="${y.title}: ${format(step[key])} at ${stopwatch(seconds(step))}" />`)}`}
      <//>`;
  };
  return html`
    ${staircase("cost", axis([0, progress.at(-1).cost], { title: "Contact cost" }), "var(--series-1)", fixed)}
    ${staircase("coverage", axis([0, 1], { title: "Key facts", format: percent }), "var(--series-0)", percent)}`;
}
