import { useEffect, useState } from "preact/hooks";
import { identify, useResource } from "./api.js";
import { store } from "./store.js";

export const status = store(null);
export const connection = store("connecting");
const revision = store("");

const RECONNECT_MS = 1000;
const REFRESH_MS = 1000;

// Follows a stream until the returned function is called. A hidden tab lets go of it, since a
// browser has only six connections to a host, and picks it up where it was.
export function follow(path, { onData, onState = () => {} }) {
  let source, lastID, retry;
  const close = () => {
    clearTimeout(retry);
    source?.close();
  };
  const open = () => {
    close();
    if (document.hidden) return;
    source = new EventSource(`/api/v1${path}${lastID ? `&after=${lastID}` : ""}`);
    source.onopen = () => onState("connected");
    source.onmessage = (event) => {
      lastID = event.lastEventId;
      onData(JSON.parse(event.data));
    };
    source.onerror = () => {
      onState("disconnected");
      // The browser itself tries again, unless it was refused.
      if (source.readyState === EventSource.CLOSED) retry = setTimeout(() => identify().then(open, open), RECONNECT_MS);
    };
  };
  open();
  document.addEventListener("visibilitychange", open);
  return () => {
    close();
    document.removeEventListener("visibilitychange", open);
  };
}

let resting;

function passRevisionOn() {
  if (resting || status.get().revision === revision.get()) return;
  revision.set(status.get().revision);
  resting = setTimeout(() => {
    resting = undefined;
    passRevisionOn();
  }, REFRESH_MS);
}

export function followStatus() {
  const onData = (next) => {
    status.set(next);
    passRevisionOn();
  };
  return follow("/live/stream", { onData, onState: connection.set });
}

// A resource that is fetched again as the log grows.
export function useLogged(path, follows = true) {
  const now = revision.use();
  const [first] = useState(now);
  return useResource(path, follows ? now : first);
}

export function useNow() {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return now;
}
