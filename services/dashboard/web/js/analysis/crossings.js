import { useState } from "preact/hooks";
import { fixed, number, plural } from "../lib/format.js";
import { html } from "../lib/html.js";
import { useLogged } from "../lib/live.js";
import { withQuery } from "../lib/router.js";
import { Await, Card, Empty, Select } from "../parts/basics.js";
import { Chart, Dot, Legend, Line, axis } from "../parts/chart.js";
import { colourOf, question } from "../parts/filters.js";
import { SLIDERS, weightsOf, withWeight } from "./weights.js";

const POINTS = 20;
const LISTED = 6;

function Level({ level, weight, overview }) {
  const { from, to, label } = SLIDERS[weight];
  const { agents, points, crossings } = level;
  const scoreAt = (agent, value) => {
    const next = Math.max(points.findIndex((point) => point.at[weight] >= value), 1);
    const [a, b] = [points[next - 1], points[next]].map((point) => [point.at[weight], point.agents.find((p) => p.agent === agent).score]);
    return a[1] + ((b[1] - a[1]) * (value - a[0])) / (b[0] - a[0]);
  };
  const told = (c) => `${c.after} passes ${c.before} at ${weight} = ${number(Number(c.value.toPrecision(3)))}`;
  const linkTo = (c) => withQuery("/leaderboard", { ...question(), set: withWeight(overview, weight, c.value.toPrecision(3)) });
  const now = Number(weightsOf(overview)[weight]);
  const y = axis(points.flatMap((point) => point.agents.map((place) => place.score)), { title: "Score" });
  return html`
    <${Chart} label="Scores as ${label} changes" x=${axis([from, to], { title: label, exact: true })} y=${y}>${(px, py) => html`
      ${now >= from && now <= to && html`<line class="now" x1=${px(now)} x2=${px(now)} y1=${py(y.low)} y2=${py(y.high)} />`}
      ${agents.map(({ agent, reference }, i) => html`
        <${Line} colour=${colourOf(overview, agent)} dashed=${reference} points=${points.map((p) => [px(p.at[weight]), py(p.agents[i].score)])} />`)}
      ${crossings.map((c) => html`<${Dot} x=${px(c.value)} y=${py(scoreAt(c.after, c.value))} colour="var(--text)" href=${linkTo(c)} text=${told(c)} />`)}`}
    <//>
    <${Legend} entries=${agents.map(({ agent }) => [agent, colourOf(overview, agent)])} />
    <ul class="plain small">
      ${crossings.slice(0, LISTED).map((c) => html`
        <li><a href=${linkTo(c)}>${told(c)}</a> <span class="muted">(95%: ${c.ci95.map((end) => (end == null ? "…" : fixed(end, 2))).join(" to ")})</span></li>`)}
      <li class="muted">${crossings.length ? plural(crossings.length, "crossing") : "No ranked agents change places"}, on ${plural(level.tasks, "common task")}.</li>
    </ul>`;
}

export function Crossings({ overview }) {
  const [weight, setWeight] = useState("contact");
  const [chosen, setChosen] = useState("L3");
  const { from, to } = SLIDERS[weight];
  const set = question().set.filter((assignment) => !assignment.startsWith(`${weight}=`));
  const sweep = useLogged(withQuery("/sweep", { ...question(), set, vary: `${weight}=${from}:${to}:${(to - from) / POINTS}` }));
  const levels = sweep.data?.levels.filter((level) => level.points?.length) ?? [];
  const level = levels.find((l) => l.level === chosen) ?? levels.at(-1);
  const actions = html`
    <div class="row">
      ${levels.length > 1 && html`<${Select} label="Level" value=${level.level} options=${levels.map((l) => l.level)} onChange=${setChosen} />`}
      <${Select} label="Weight" value=${weight} onChange=${setWeight}
        options=${Object.entries(SLIDERS).flatMap(([key, { label }]) => (key === "threshold" ? [] : [[key, label]]))} />
    </div>`;
  return html`
    <${Card} title="Where ranks cross" about="The upright line is today's weight. Dashed agents are references." actions=${actions}>
      <${Await} resource=${sweep}>${({ vary }) => level
        ? html`<${Level} level=${level} weight=${vary[0].key} overview=${overview} />`
        : html`<${Empty}>The ranked agents have no scored task in common.<//>`}
      <//>
    <//>`;
}
