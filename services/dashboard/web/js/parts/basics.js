import { useEffect, useState } from "preact/hooks";
import { html } from "../lib/html.js";
import { number } from "../lib/format.js";

export function Page({ title, about, actions, children }) {
  useEffect(() => void (document.title = `${title} · fdegym`), [title]);
  return html`
    <header class="page-head">
      <div><h1>${title}</h1>${about && html`<p class="muted">${about}</p>`}</div>
      ${actions && html`<div class="row">${actions}</div>`}
    </header>
    ${children}`;
}

export function Card({ title, about, actions, flush, children }) {
  return html`
    <section class="card ${flush ? "flush" : ""}" aria-label=${title}>
      ${title && html`<header><div><h2>${title}</h2>${about && html`<p class="muted">${about}</p>`}</div>${actions}</header>`}
      ${children}
    </section>`;
}

export const Empty = ({ title, children }) => html`<div class="empty">${title && html`<strong>${title}</strong>`}<p>${children}</p></div>`;

export const Problem = ({ error }) => (error ? html`<p class="notice bad" role="alert">${error.message}</p>` : null);

// Stands in for a page whose subject could not be had, and leads back to the list of its kind.
export function Unavailable({ title, error, back, children }) {
  return html`<${Page} title=${title} actions=${html`<a class="button" href=${back}>${children}</a>`}><${Problem} error=${error} /><//>`;
}

export const Loading = () => html`<div class="loading" role="status" aria-label="Loading"><i /><i /><i /></div>`;

// Draws a resource's data with the function that is its child, or else its state.
export function Await({ resource: { data, error, busy }, children }) {
  if (data === undefined) return error ? html`<${Problem} error=${error} />` : html`<${Loading} />`;
  return html`<div class="stack" aria-busy=${busy}>${children(data)}</div>`;
}

export const Badge = ({ tone = "", title, children }) => html`<span class="badge ${tone}" title=${title}>${children}</span>`;

export function Tile({ label, value, note, tone = "" }) {
  return html`<div class="tile ${tone}"><span>${label}</span><strong>${value}</strong>${note && html`<small>${note}</small>`}</div>`;
}

// Options are values, or pairs of a value and its label.
const pairs = (options) => options.map((option) => (Array.isArray(option) ? option : [option, option]));

export function Select({ label, value, options, onChange, name }) {
  return html`
    <label class="field"><span>${label}</span>
      <select name=${name} value=${value} onChange=${(event) => onChange?.(event.target.value)}>
        ${pairs(options).map(([option, text]) => html`<option key=${option} value=${option}>${text}</option>`)}
      </select>
    </label>`;
}

export function Choice({ label, value, options, onChange, look = "segments" }) {
  return html`
    <div class=${look} role="group" aria-label=${label}>
      ${pairs(options).map(([option, text]) => html`
        <button type="button" key=${option} name=${option} aria-pressed=${option === value} onClick=${() => onChange(option)}>${text}</button>`)}
    </div>`;
}

export function Pager({ offset, size, total, onChange }) {
  if (total <= size) return null;
  const last = total - 1 - ((total - 1) % size);
  const step = (label, to, sign) => html`<button disabled=${to === offset} aria-label=${label} onClick=${() => onChange(to)}>${sign}</button>`;
  return html`
    <nav class="pager" aria-label="Pages">
      <span class="muted">${number(offset + 1)}–${number(Math.min(offset + size, total))} of ${number(total)}</span>
      ${step("First page", 0, "«")}${step("Previous page", Math.max(offset - size, 0), "‹")}
      ${step("Next page", Math.min(offset + size, last), "›")}${step("Last page", last, "»")}
    </nav>`;
}

// A table that scrolls sideways where it has no room. A column is [heading, cell, class].
export function Table({ label, columns, rows, rowKey }) {
  return html`
    <div class="scroller" tabindex="0" role="group" aria-label=${label}>
      <table>
        <thead><tr>${columns.map(([heading, , look]) => html`<th scope="col" class=${look}>${heading}</th>`)}</tr></thead>
        <tbody>${rows.map((row, i) => html`
          <tr key=${rowKey?.(row) ?? i}>${columns.map(([, cell, look]) => html`<td class=${look}>${cell(row)}</td>`)}</tr>`)}
        </tbody>
      </table>
    </div>`;
}

const SHORT = { lines: 8, characters: 900 };

// Shows the start of a long text, and the rest on request.
export function Long({ text, look = "prose" }) {
  const [whole, setWhole] = useState(false);
  if (!text) return null;
  const start = text.slice(0, SHORT.characters).split("\n").slice(0, SHORT.lines).join("\n");
  const cut = text.trimEnd().length > start.length;
  return html`
    <div class=${look}>${whole || !cut ? text.trimEnd() : `${start}…`}</div>
    ${cut && html`<button class="quiet" aria-expanded=${whole} onClick=${() => setWhole(!whole)}>
      ${whole ? "Show less" : `Show all ${number(text.length)} characters`}</button>`}`;
}
