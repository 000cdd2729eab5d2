import { useEffect, useRef, useState } from "preact/hooks";
import { fixed, secondsBetween, stopwatch } from "../lib/format.js";
import { html } from "../lib/html.js";
import { Badge, Empty } from "../parts/basics.js";
import { runLink } from "../parts/filters.js";
import { Annotate, Annotations } from "./annotations.js";
import { tell } from "./happenings.js";

function Happening({ event, began, run, linked, onAnnotated }) {
  const [annotating, setAnnotating] = useState(false);
  const item = useRef();
  useEffect(() => void (linked && item.current.scrollIntoView({ block: "center" })), [linked]);
  const [tone, heading, body] = tell(event);
  const time = stopwatch(secondsBetween(began, event.at));
  const done = () => {
    setAnnotating(false);
    onAnnotated();
  };
  return html`
    <li class="happening ${tone} ${linked ? "linked" : ""}" ref=${item} data-kind=${event.kind}>
      ${event.id ? html`<a class="when" href=${runLink(run.run, { event: event.id })} title="Link to this event">${time}</a>` : html`<span class="when">${time}</span>`}
      <div class="what">
        <header>
          <h3>${heading}</h3>
          ${event.price != null && html`<${Badge} tone="warn" title="What it costs">−${fixed(event.price)}<//>`}
          ${event.won?.map((fact) => html`<${Badge} tone=${fact.key ? "good" : ""} title=${fact.key ? "A key fact" : "A fact"}>+ ${fact.id}<//>`)}
          ${event.id && html`<button class="quiet" aria-expanded=${annotating} onClick=${() => setAnnotating(!annotating)}>Annotate</button>`}
        </header>
        ${body}
        <${Annotations} annotations=${run.annotations.filter((a) => a.event && a.event === event.id)} />
        ${annotating && html`<${Annotate} run=${run.run} event=${event.id} onDone=${done} />`}
      </div>
    </li>`;
}

export function Timeline({ timeline: { events, began, offset }, linked, ...rest }) {
  if (events.length === 0) return html`<${Empty}>Nothing of this kind has happened.<//>`;
  return html`
    <ol class="timeline">${events.map((event, i) => html`
      <${Happening} key=${event.id ?? offset + i} event=${event} began=${began} linked=${Boolean(linked) && event.id === linked} ...${rest} />`)}
    </ol>`;
}
