import { fieldsOf, post, useAction } from "../lib/api.js";
import { html } from "../lib/html.js";
import { Card, Empty, Page, Problem } from "../parts/basics.js";

export default function Join() {
  const join = useAction(async (event) => {
    await post("/join", { invitation: location.hash.slice(1), ...fieldsOf(event) });
    location.replace("/");
  });
  if (!location.hash) {
    return html`<${Page} title="This link is incomplete"><${Card}><${Empty}>Open the whole link that you were sent, with what follows its #.<//><//><//>`;
  }
  return html`
    <${Page} title="Accept your invitation" about="Your name goes on your runs and into the standings, and cannot be changed.">
      <form class="card" onSubmit=${join.run}>
        <label class="field"><span>Name</span><input name="name" autocomplete="username" autocapitalize="off" maxlength="40" required />
          <small>Letters a to z, digits and . _ - with no spaces. For a new password, give the name that you have.</small></label>
        <label class="field"><span>New password, of 10 characters or more</span>
          <input name="password" type="password" autocomplete="new-password" minlength="10" required /></label>
        <${Problem} error=${join.error} />
        <button class="primary" disabled=${join.busy}>Join</button>
      </form>
    <//>`;
}
