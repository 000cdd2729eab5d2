import { useState } from "preact/hooks";
import { fieldsOf, request, useAction } from "../lib/api.js";
import { html } from "../lib/html.js";
import { Await, Problem } from "../parts/basics.js";

const KINDS = { database: "db", link: "link" };

const focus = (input) => input?.focus();

function Folder({ files, depth, ...shared }) {
  const { open, drafts, onOpen } = shared;
  const partsOf = (file) => file.path.split("/");
  const folders = Map.groupBy(files.filter((file) => partsOf(file).length > depth + 1), (file) => partsOf(file)[depth]);
  return html`
    <ul>
      ${[...folders].map(([name, inside]) => html`
        <li key="${name}/"><details open><summary>${name}</summary><${Folder} files=${inside} depth=${depth + 1} ...${shared} /></details></li>`)}
      ${files.filter((file) => partsOf(file).length === depth + 1).map((file) => html`
        <li key=${file.path}>
          <button title=${file.path} aria-current=${file.path === open} onClick=${() => onOpen(file)}>
            <span class="clipped">${partsOf(file).at(-1)}${file.path in drafts && " •"}</span><small>${KINDS[file.type]}</small>
          </button>
        </li>`)}
    </ul>`;
}

export function Tree({ base, files, onChanged, ...shared }) {
  const [naming, setNaming] = useState(false);
  const create = useAction(async (event) => {
    const { path } = fieldsOf(event);
    await request(`${base}/file`, { method: "PUT", body: { path, text: "" } });
    setNaming(false);
    onChanged();
    shared.onOpen({ path, type: "file" });
  });
  return html`
    <section class="pane tree" aria-label="Files">
      <header><h2>Files</h2><button class="quiet" aria-expanded=${naming} onClick=${() => setNaming(!naming)}>New</button></header>
      ${naming && html`
        <form class="padded stack" onSubmit=${create.run}>
          <input name="path" aria-label="Path of the new file" placeholder="system/name.py" required ref=${focus} />
          <${Problem} error=${create.error} />
        </form>`}
      <div class="body"><${Await} resource=${files}>${(all) => html`<${Folder} files=${all} depth=${0} ...${shared} />`}<//></div>
    </section>`;
}
