import { useEffect, useRef, useState } from "preact/hooks";
import { fieldsOf, post, useAction, useResource } from "../lib/api.js";
import { html } from "../lib/html.js";
import { useKept } from "../lib/store.js";
import { Await, Badge, Choice, Problem } from "../parts/basics.js";
import { Diff } from "../parts/diff.js";
import { Markdown } from "../parts/markdown.js";
import { Database } from "./database.js";
import { Editor } from "./editor.js";
import { Office } from "./office.js";
import { Terminal } from "./terminal.js";
import { Tree } from "./tree.js";

const PRESENCE_MS = 60_000;

function Changes({ base, version }) {
  return html`<div class="padded"><${Await} resource=${useResource(`${base}/changes`, version)}>${(changes) => html`<${Diff} changes=${changes} />`}<//></div>`;
}

function Submit({ base, unsaved, onOver }) {
  const dialog = useRef();
  const submit = useAction(async (event) => {
    await post(`${base}/submit`, fieldsOf(event));
    onOver();
  });
  return html`
    <button class="primary" name="submit" onClick=${() => dialog.current.showModal()}>Submit</button>
    <dialog ref=${dialog} aria-label="Submit">
      <form class="stack" onSubmit=${submit.run}>
        <h2>Hand over?</h2>
        <p>The workspace's <code>system/</code> goes to production as it stands. You can submit only once.</p>
        ${unsaved.length > 0 && html`<p class="notice warn">Not saved, and so not delivered: ${unsaved.join(", ")}</p>`}
        <label class="field"><span>Closing words, if any</span><textarea name="summary" rows="3" maxlength="16000" /></label>
        <${Problem} error=${submit.error} />
        <div class="row end">
          <button type="button" onClick=${() => dialog.current.close()}>Keep working</button>
          <button class="primary" disabled=${submit.busy}>${submit.busy ? "Grading…" : "Submit for grading"}</button>
        </div>
      </form>
    </dialog>`;
}

// Tells the server that someone is here while they only read or type, so that the run is not idle.
function usePresence(tell) {
  useEffect(() => {
    let told = Date.now();
    const present = () => {
      if (Date.now() - told < PRESENCE_MS) return;
      told = Date.now();
      tell();
    };
    const kinds = ["keydown", "pointerdown", "wheel"];
    kinds.forEach((kind) => addEventListener(kind, present, true));
    return () => kinds.forEach((kind) => removeEventListener(kind, present, true));
  }, []);
}

export function Bench({ run, base, onOver }) {
  // Counts whatever may have changed the workspace or the office.
  const [version, setVersion] = useState(0);
  const changed = () => setVersion((count) => count + 1);
  const [{ tab, file }, setView] = useKept(`${base}/view`, { tab: "brief" });
  const [drafts, setDrafts] = useKept(`${base}/drafts`, {});
  const files = useResource(`${base}/files`, version);
  useEffect(() => void (document.title = `${run.title} · fdegym`), []);
  useEffect(() => void (files.error?.status === 409 && onOver()), [files.error]);
  usePresence(onOver);
  const desk = useRef();
  const openFile = (opened) => {
    setView({ tab: "file", file: opened });
    desk.current.scrollIntoView({ block: "nearest" }); // on a phone it may be off the screen
  };
  const tabs = [["brief", "Brief"], ...(file ? [["file", file.path + (file.path in drafts ? " •" : "")]] : []), ["changes", "Changes so far"]];
  const views = {
    brief: () => html`<div class="padded"><${Markdown} text=${run.brief} /></div>`,
    changes: () => html`<${Changes} base=${base} version=${version} />`,
    file: () => html`
      <${file.type === "database" ? Database : Editor} key=${file.path} base=${base} path=${file.path}
        size=${files.data?.find(({ path }) => path === file.path)?.size} draft=${drafts[file.path]} setDrafts=${setDrafts} onSaved=${changed} />`,
  };
  return html`
    <div class="bench">
      <header class="row spread">
        <div class="row"><h1>${run.title}</h1><${Badge}>${run.level}<//>${run.practice && html`<${Badge}>practice<//>`}</div>
        <${Submit} base=${base} unsaved=${Object.keys(drafts)} onOver=${onOver} />
      </header>
      <${Tree} base=${base} files=${files} open=${tab === "file" && file.path} drafts=${drafts}
        onOpen=${openFile} onChanged=${changed} />
      <section class="pane desk" aria-label="Desk" ref=${desk}>
        <${Choice} look="tabs" label="What the desk shows" value=${tab} options=${tabs} onChange=${(next) => setView({ tab: next, file })} />
        <div class="body">${views[tab]()}</div>
      </section>
      <${Terminal} base=${base} onSettled=${changed} onOver=${onOver} />
      <${Office} base=${base} version=${version} hasTrials=${run.trials} onChanged=${changed} />
    </div>`;
}
