import { useEffect, useRef, useState } from "preact/hooks";
import { request, useAction } from "../lib/api.js";
import { html } from "../lib/html.js";
import { withQuery } from "../lib/router.js";
import { isDark, useThemeChange } from "../lib/theme.js";
import { Loading, Problem } from "../parts/basics.js";
import { loadScript } from "./loading.js";

const ACE = "/web/third_party/ace-builds";
const MODES = { py: "python", sql: "sql", json: "json", jsonl: "json", md: "markdown", sh: "sh", yaml: "yaml", yml: "yaml" };

const theme = () => `ace/theme/github_${isDark() ? "dark" : "light_default"}`;

function Ace({ path, text, onChange, onSave }) {
  const [box, editor, latest] = [useRef(), useRef(), useRef()];
  latest.current = { onChange, onSave };
  useEffect(() => {
    ace.config.set("basePath", ACE);
    editor.current = ace.edit(box.current, {
      value: text, mode: `ace/mode/${MODES[path.split(".").pop()] ?? "text"}`, theme: theme(), wrap: /\.(md|txt)$/.test(path),
      useWorker: false, showPrintMargin: false, fontSize: 13, fontFamily: "var(--mono)", enableKeyboardAccessibility: true, textInputAriaLabel: path,
    });
    editor.current.on("change", () => latest.current.onChange(editor.current.getValue()));
    editor.current.commands.addCommand({ name: "save", bindKey: { win: "Ctrl-S", mac: "Command-S" }, exec: () => latest.current.onSave() });
    return () => editor.current.destroy();
  }, []);
  useThemeChange(() => editor.current.setTheme(theme()));
  return html`<div class="ace" ref=${box} />`;
}

// A draft is a document that has not been saved. It keeps the version that it began from, so that
// saving it cannot undo what the terminal has done to the file.
export function Editor({ base, path, size, draft, setDrafts, onSaved }) {
  const [stored, setStored] = useState();
  const [openings, setOpenings] = useState(0);
  const setDraft = (change) => setDrafts(({ [path]: old, ...others }) => {
    const next = change(old);
    return next ? { ...others, [path]: next } : others;
  });
  const read = () => request(withQuery(`${base}/file`, { path }));
  const show = (document) => {
    setStored(document);
    setOpenings((count) => count + 1);
  };
  const open = useAction(async () => show((await Promise.all([read(), loadScript(`${ACE}/ace.js`)]))[0]));
  useEffect(() => void open.run(), []);
  // With nothing unsaved, it follows what the terminal does to the file. It goes by the size in the
  // tree, since each reading is put into the trace.
  useEffect(() => {
    let wanted = stored && !draft && size >= 0 && size !== new Blob([stored.text]).size;
    if (wanted) read().then((document) => wanted && show(document), () => {});
    return () => (wanted = false);
  }, [size]);
  const save = useAction(async (overwrite) => {
    if (!draft) return;
    const from = overwrite === true ? await read() : draft;
    const { version } = await request(`${base}/file`, { method: "PUT", body: { path, text: draft.text, version: from.version } });
    setStored({ text: draft.text, version });
    setDraft((now) => now && now.text !== draft.text && { ...now, version });
    onSaved();
  });
  const revert = () => {
    if (draft && !confirm("Drop your unsaved changes to this file?")) return;
    setDraft(() => null);
    open.run();
  };
  const drop = draft && html`<button onClick=${revert}>Drop unsaved changes</button>`;
  if (!stored) return html`<div class="padded stack">${open.error ? html`<${Problem} error=${open.error} />${drop}` : html`<${Loading} />`}</div>`;
  const edit = (text) => setDraft((old) => text !== stored.text && { text, version: (old ?? stored).version });
  const conflict = draft && save.error?.message.includes("has changed");
  return html`
    <div class="editor">
      <div class="toolbar">
        <span class="muted grow" role="status">${draft ? "Not saved" : "Saved"}</span>
        <button class="quiet" onClick=${revert}>Reload</button>
        ${conflict && html`<button onClick=${() => save.run(true)}>Overwrite</button>`}
        <button name="save" disabled=${!draft || save.busy} title="Ctrl+S" onClick=${save.run}>Save</button>
      </div>
      <${Problem} error=${open.error ?? (draft && save.error)} />
      <${Ace} key=${openings} path=${path} text=${(draft ?? stored).text} onChange=${edit} onSave=${save.run} />
    </div>`;
}
