import { useState } from "preact/hooks";
import { useResource } from "../lib/api.js";
import { plural } from "../lib/format.js";
import { html } from "../lib/html.js";
import { withQuery } from "../lib/router.js";
import { Await, Pager, Problem, Table } from "../parts/basics.js";

const PAGE = 100;

export function Database({ base, path }) {
  const [view, setView] = useState({});
  const page = useResource(withQuery(`${base}/table`, { path, ...view }));
  if (page.error && !page.data) {
    return html`<div class="padded stack"><${Problem} error=${page.error} />${view.table && html`<button onClick=${() => setView({})}>First table</button>`}</div>`;
  }
  return html`
    <div class="database"><${Await} resource=${page}>${({ tables, name, columns, rows, offset, total }) => html`
      <div class="toolbar">
        <select aria-label="Table" value=${name} onChange=${(e) => setView({ table: e.target.value })}>${tables.map((table) => html`<option>${table}</option>`)}</select>
        <span class="muted grow">${plural(total, "row")}, read-only</span>
        <${Pager} offset=${offset} size=${PAGE} total=${total} onChange=${(next) => setView({ table: name, offset: next })} />
      </div>
      <${Table} label=${name} rows=${rows} columns=${columns.map((column, i) => [column, (row) => row[i] ?? html`<i class="muted">null</i>`])} />`}
    <//></div>`;
}
