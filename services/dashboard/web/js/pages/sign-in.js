import { fieldsOf, identify, me, post, useAction } from "../lib/api.js";
import { html } from "../lib/html.js";
import { Card, Empty, Page, Problem } from "../parts/basics.js";

export default function SignIn() {
  const who = me.use();
  const signIn = useAction(async (event) => {
    await post("/sign-in", { name: "", ...fieldsOf(event) });
    await identify();
  });
  if (who.role === "researcher") {
    return html`<${Page} title="No accounts"><${Card}><${Empty}>To share this dashboard with a team, start it with <code>--accounts</code>.<//><//><//>`;
  }
  if (who.name) return html`<${Page} title="Researchers only"><${Card}><${Empty}>Your cases are under <a href="/practice">Practice</a>.<//><//><//>`;
  return html`
    <${Page} title="Sign in" about=${who.accounts ? "To get an account, ask a researcher for an invitation." : "Open the link that fdegym view printed, or give its token here."}>
      <form class="card" onSubmit=${signIn.run}>
        ${who.accounts && html`<label class="field"><span>Name</span><input name="name" autocomplete="username" autocapitalize="off" required /></label>`}
        <label class="field"><span>${who.accounts ? "Password" : "Token"}</span><input name="password" type="password" autocomplete="current-password" required /></label>
        <${Problem} error=${signIn.error} />
        <button class="primary" disabled=${signIn.busy}>Sign in</button>
      </form>
    <//>`;
}
