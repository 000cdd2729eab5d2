import { render } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { knock, me, post, unanswered } from "./lib/api.js";
import { html } from "./lib/html.js";
import { connection, followStatus, status } from "./lib/live.js";
import { place, withQuery } from "./lib/router.js";
import { switchTheme } from "./lib/theme.js";
import { Loading, Problem } from "./parts/basics.js";
import { question } from "./parts/filters.js";

const reader = (who) => who.reads;
const member = (who) => who.name !== "";
const keeper = (who) => who.accounts && who.role === "researcher";

// Each page is the default export of its module, which is fetched when it is first wanted.
const PAGES = [
  { path: "/", module: "live", allows: reader, tab: "Live" },
  { path: "/", module: "library", allows: member },
  { path: "/leaderboard", module: "leaderboard", allows: reader, tab: "Leaderboard", asks: true },
  { path: "/analysis", module: "analysis", allows: reader, tab: "Analysis", asks: true },
  { path: "/runs", module: "runs", allows: reader, tab: "Runs", asks: true },
  { path: "/runs/*", module: "run", allows: reader },
  { path: "/compare", module: "compare", allows: reader },
  { path: "/practice", module: "library", allows: member, tab: "Practice", shown: (who) => member(who) || reader(who) },
  { path: "/practice/*", module: "workbench", allows: member },
  { path: "/standings", module: "standings", allows: member, tab: "Standings", shown: (who) => member(who) && !reader(who) },
  { path: "/accounts", module: "accounts", allows: keeper, tab: "Accounts" },
  { path: "/join", module: "join", allows: () => true },
];

function Screen({ module, id }) {
  const [state, setState] = useState({});
  useEffect(() => void import(`./pages/${module}.js`).then((page) => setState({ Drawn: page.default }), (error) => setState({ error })), []);
  if (state.error) return html`<${Problem} error=${new Error("This page could not be fetched. Reload once the dashboard is back.")} />`;
  return state.Drawn ? html`<${state.Drawn} id=${id} />` : html`<${Loading} />`;
}

async function signOut() {
  await post("/sign-out");
  location.assign("/");
}

function Connection() {
  useEffect(followStatus, []);
  const state = connection.use();
  return html`<span class="connection ${state}" role="status"><i /><span>${state}</span></span>`;
}

function Faults() {
  const [state, silent, faults] = [connection.use(), unanswered.use(), status.use()?.faults ?? []];
  const texts = silent || (state === "disconnected" && me.get()?.reads) ? ["The dashboard does not answer. What you see may be out of date; reconnecting…"] : faults;
  return texts.map((text) => html`<p class="notice warn banner" role="alert">${text}</p>`);
}

function App() {
  const [who, { pathname }] = [me.use(), place.use()];
  const [, section, id] = pathname.split("/");
  const main = useRef();
  useEffect(() => main.current?.focus({ preventScroll: true }), [pathname]);
  if (!who) return html`<${Faults} /><main><${Loading} /></main>`;
  const page = PAGES.find(({ path, allows }) => path === (id ? `/${section}/*` : pathname) && allows(who));
  const tabs = PAGES.filter((tab) => tab.tab && (tab.shown ?? tab.allows)(who));
  const module = page?.module ?? "sign-in";
  const current = module === "library" ? "/practice" : `/${section}`;
  return html`
    <a class="skip" href="#main">Skip to the content</a>
    <header class="top">
      <a class="brand" href="/"><img src="/web/icon.svg" alt="" width="24" height="24" />fdegym</a>
      <nav aria-label="Pages">${tabs.map(({ path, tab, asks }) => html`
        <a href=${asks ? withQuery(path, question()) : path} aria-current=${path === current ? "page" : undefined}>${tab}</a>`)}
      </nav>
      <div class="row">
        ${who.reads && html`<${Connection} />`}
        ${who.name && html`<span class="muted who">${who.name}</span>`}
        ${who.name && who.accounts && html`<button class="quiet" onClick=${signOut}>Sign out</button>`}
        <button class="quiet theme" aria-label="Switch between light and dark" title="Light or dark" onClick=${switchTheme}><i /></button>
      </div>
    </header>
    <${Faults} />
    <main id="main" ref=${main} tabindex="-1" class="page-${module}">
      <${Screen} key=${module + id} module=${module} id=${id && decodeURIComponent(id)} />
    </main>`;
}

knock();
render(html`<${App} />`, document.body);
