import { store } from "./store.js";

export const place = store(new URL(location));

// The workbench is served under a content security policy of its own, so it takes a page load.
const isWorkbench = (url) => url.pathname.startsWith("/practice/");

export function go(href) {
  const url = new URL(href, location);
  if (isWorkbench(url) || isWorkbench(place.get())) return location.assign(url);
  flushAddress();
  const samePage = url.pathname === location.pathname;
  history.pushState(null, "", url);
  place.set(url);
  if (!samePage) scrollTo(0, 0);
}

// Values may be lists. Empty ones are left out.
export function withQuery(path, values) {
  const query = new URLSearchParams();
  for (const [key, value] of Object.entries(values)) {
    for (const one of [value].flat()) if (one != null && one !== "" && one !== false) query.append(key, one);
  }
  return query.size ? `${path}?${query}` : path;
}

export function queryOf(url, keys = url.searchParams.keys()) {
  return Object.fromEntries([...keys].map((key) => [key, url.searchParams.getAll(key)]));
}

let unwritten;

function flushAddress() {
  if (unwritten) history.replaceState(null, "", place.get());
  unwritten = clearTimeout(unwritten);
}

// Browsers limit how often the address may change, and a slider would pass that limit.
export function setQuery(values) {
  const url = place.get();
  place.set(new URL(withQuery(url.pathname, { ...queryOf(url), ...values }), url));
  unwritten ??= setTimeout(flushAddress, 300);
}

addEventListener("popstate", () => place.set(new URL(location)));
addEventListener("click", (event) => {
  const link = event.target.closest?.("a[href]");
  const href = link?.getAttribute("href");
  const plain = !(event.defaultPrevented || event.button || event.ctrlKey || event.metaKey || event.shiftKey);
  if (plain && /^\/(?!api\/|openapi|\/)/.test(href)) {
    event.preventDefault();
    go(href);
  }
});
