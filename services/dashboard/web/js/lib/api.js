import { useEffect, useRef, useState } from "preact/hooks";
import { store } from "./store.js";

export const me = store(null);
// True from a request that got no answer until one that does.
export const unanswered = store(false);

const RETRY_MS = 2000;
const isAway = (status) => status === 0 || status >= 502;

let knocking;

function noteStatus(status) {
  unanswered.set(isAway(status));
  clearTimeout(knocking);
  if (isAway(status)) knocking = setTimeout(knock, RETRY_MS);
}

export async function request(path, { method = "GET", body } = {}) {
  let response;
  try {
    const json = body && { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
    response = await fetch(`/api/v1${path}`, { method, ...json });
  } catch {
    noteStatus(0);
    throw Object.assign(new Error("The dashboard does not answer."), { status: 0 });
  }
  noteStatus(response.status);
  const text = await response.text();
  const answer = response.headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : { detail: text };
  if (response.ok) return answer;
  if (response.status === 401 && path !== "/me") knock();
  const causes = (answer.errors ?? []).map((error) => `${error.location ?? ""} ${error.message}`.trim());
  throw Object.assign(new Error([answer.detail || response.statusText, ...causes].join(": ")), { status: response.status });
}

export const post = (path, body = {}) => request(path, { method: "POST", body });

export async function identify() {
  me.set(await request("/me"));
}

// Finds out whether the server is there, and whether the person is still signed in.
export const knock = () => identify().catch(() => {});

// Fetches a path, and again when it or the version changes. One request is out at a time, the last
// answer stays up meanwhile, and a server that is away is tried until it is back.
export function useResource(path, version) {
  const [state, setState] = useState({});
  const job = useRef({}).current;
  job.reload ??= async () => {
    clearTimeout(job.retry);
    job.stale = true;
    if (job.running) return;
    for (job.running = true; job.stale && job.path; ) {
      const asked = job.path;
      job.stale = false;
      try {
        setState({ data: await request(asked), path: asked });
      } catch (error) {
        const away = isAway(error.status);
        setState((old) => ({ data: away ? old.data : undefined, error, path: asked }));
        if (away) job.retry = setTimeout(job.reload, RETRY_MS);
      }
    }
    job.running = false;
  };
  useEffect(() => {
    job.path = path;
    job.reload();
    return () => (job.path = null);
  }, [path, version]);
  return { ...state, busy: Boolean(path) && state.path !== path, reload: job.reload };
}

// Runs what a button or a form asks for, and keeps whether it is under way and how it failed.
export function useAction(work) {
  const [state, setState] = useState({});
  const run = async (...values) => {
    values[0]?.preventDefault?.();
    if (state.busy) return;
    setState({ busy: true });
    try {
      await work(...values);
      setState({});
    } catch (error) {
      setState({ error });
    }
  };
  return { ...state, run };
}

export const fieldsOf = (event) => Object.fromEntries(new FormData(event.target));
