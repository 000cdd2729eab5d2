import { useEffect, useState } from "preact/hooks";

// A value that any component can watch.
export function store(value) {
  const watchers = new Set();
  return {
    get: () => value,
    set(next) {
      value = next;
      watchers.forEach((watcher) => watcher(next));
    },
    use() {
      const [, show] = useState(value);
      useEffect(() => {
        watchers.add(show);
        show(value);
        return () => watchers.delete(show);
      }, []);
      return value;
    },
  };
}

// State that outlives a reload. Where the browser has no room, it lasts as long as the page.
export function useKept(key, initial) {
  const [, redraw] = useState();
  if (!kept.has(key)) kept.set(key, JSON.parse(localStorage.getItem(key)) ?? initial);
  const set = (next) => {
    kept.set(key, typeof next === "function" ? next(kept.get(key)) : next);
    redraw({});
    try {
      localStorage.setItem(key, JSON.stringify(kept.get(key)));
    } catch (fault) {
      console.warn(`${key} will not outlive this page`, fault);
    }
  };
  return [kept.get(key), set];
}

const kept = new Map();

export function forgetKept(prefix) {
  for (const key of Object.keys(localStorage)) if (key.startsWith(prefix)) localStorage.removeItem(key);
}
