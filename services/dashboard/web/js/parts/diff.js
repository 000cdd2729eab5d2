import { html } from "../lib/html.js";
import { Badge, Empty } from "./basics.js";

const LOOKS = { "+": "added", "-": "removed", "@": "hunk" };
const TONES = { added: "good", removed: "bad", changed: "" };
const OPEN_AT_FIRST = 8;

function File({ change, open }) {
  const lines = change.diff?.trimEnd().split("\n").slice(2);
  return html`
    <details class="diff" open=${open}>
      <summary><code>${change.path}</code><${Badge} tone=${TONES[change.how]}>${change.how}<//></summary>
      ${lines
        ? html`<pre tabindex="0"><code>${lines.map((line) => html`<span class=${LOOKS[line[0]]}>${line}\n</span>`)}</code></pre>`
        : html`<p class="muted">No diff: ${change.note}.</p>`}
    </details>`;
}

export function Diff({ changes }) {
  if (changes.length === 0) return html`<${Empty}>No file was changed.<//>`;
  return changes.map((change, i) => html`<${File} key=${change.path} change=${change} open=${i < OPEN_AT_FIRST} />`);
}
