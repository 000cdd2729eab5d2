import { FitAddon } from "@xterm/addon-fit";
import { Terminal as XTerm } from "@xterm/xterm";
import { useEffect, useRef, useState } from "preact/hooks";
import { knock } from "../lib/api.js";
import { html } from "../lib/html.js";
import { withQuery } from "../lib/router.js";
import { loadStyles } from "./loading.js";

const FONT = '"JetBrains Mono", ui-monospace, monospace';
const THEME = { background: "#12161a", foreground: "#dde3e8", cursor: "#5eead4", selectionBackground: "#2b4a4a" };
const RECONNECT_MS = 1000;
// SETTLE_MS is the silence after which a command is taken to have done its work.
const SETTLE_MS = 500;
const PIECE_BYTES = 64 << 10;

// Why the server closes the socket, and what the person can do about it.
const RUN_OVER = 4002;
const ENDINGS = { 4000: ["The shell has exited.", "New shell"], 4001: ["It is open in another tab.", "Use it here"] };

// Joins a terminal to the run's shell, which lives on in the sandbox between connections.
function attach(term, base, { onState, onSettled, onOver }) {
  let socket, retry, settling, entered;
  const send = (data) => socket?.readyState === WebSocket.OPEN && socket.send(data);
  const connect = () => {
    const url = new URL(withQuery(`/api/v1${base}/terminal`, { columns: term.cols, rows: term.rows }), location);
    url.protocol = url.protocol.replace("http", "ws");
    socket = Object.assign(new WebSocket(url), { binaryType: "arraybuffer" });
    socket.onopen = () => {
      term.reset(); // the shell shows its latest output again
      send(JSON.stringify({ columns: term.cols, rows: term.rows }));
      onState("connected");
    };
    socket.onmessage = ({ data }) => {
      term.write(new Uint8Array(data));
      clearTimeout(settling);
      if (entered) settling = setTimeout(onSettled, SETTLE_MS);
    };
    socket.onclose = ({ code }) => {
      onState(code);
      if (code === RUN_OVER) onOver();
      else if (!ENDINGS[code]) {
        retry = setTimeout(connect, RECONNECT_MS);
        knock(); // a socket does not say why it failed
      }
    };
  };
  term.onResize(({ cols, rows }) => send(JSON.stringify({ columns: cols, rows })));
  term.onData((text) => {
    const bytes = new TextEncoder().encode(text);
    entered = text.includes("\r");
    for (let at = 0; at < bytes.length; at += PIECE_BYTES) send(bytes.subarray(at, at + PIECE_BYTES));
  });
  connect();
  const close = () => {
    clearTimeout(retry);
    socket.onclose = null;
    socket.close();
  };
  return { connect, close };
}

export function Terminal({ base, onSettled, onOver }) {
  const [box, title, link] = [useRef(), useRef(), useRef()];
  const [state, onState] = useState();
  useEffect(() => {
    const [term, fit] = [new XTerm({ fontFamily: FONT, fontSize: 13, theme: THEME, scrollback: 5000 }), new FitAddon()];
    const sizes = new ResizeObserver(() => fit.fit());
    term.loadAddon(fit);
    // Tab belongs to the shell, so the keyboard needs another way out.
    term.attachCustomKeyEventHandler((event) => event.key !== "F6" || (event.preventDefault(), title.current.focus(), false));
    Promise.allSettled([loadStyles("/web/third_party/xterm/xterm.css"), document.fonts.load(`13px ${FONT}`)]).then(() => {
      if (!box.current) return;
      term.open(box.current);
      fit.fit();
      sizes.observe(box.current);
      link.current = attach(term, base, { onState, onSettled, onOver });
    });
    return () => {
      sizes.disconnect();
      link.current?.close();
      term.dispose();
    };
  }, []);
  const ending = ENDINGS[state];
  return html`
    <section class="pane shell" aria-label="Terminal" data-state=${state}>
      <div class="screen" ref=${box} />
      <header>
        <h2 ref=${title} tabindex="-1">Terminal</h2>
        <span class="muted small" role="status">${state === "connected" ? "F6 leaves it" : ending?.[0] ?? "Connecting…"}</span>
        ${ending && html`<button onClick=${() => link.current.connect()}>${ending[1]}</button>`}
      </header>
    </section>`;
}
