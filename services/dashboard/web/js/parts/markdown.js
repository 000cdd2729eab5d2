import { marked } from "marked";
import { h } from "preact";
import { html } from "../lib/html.js";

const TAGS = { paragraph: "p", blockquote: "blockquote", strong: "strong", em: "em", del: "del", list_item: "li" };

const inside = (token) => token.tokens?.map(draw) ?? token.text;

// Only the parser is used. HTML stays text, and links and images lead nowhere.
function draw(token) {
  const cells = (tag, row) => html`<tr>${row.map((cell) => h(tag, null, inside(cell)))}</tr>`;
  switch (token.type) {
    case "heading": return h(`h${Math.min(token.depth + 1, 6)}`, null, inside(token));
    case "list": return h(token.ordered ? "ol" : "ul", { start: token.start || undefined }, token.items.map(draw));
    case "code": return html`<pre class="code">${token.text}</pre>`;
    case "codespan": return html`<code>${token.text}</code>`;
    case "table": return html`<table><thead>${cells("th", token.header)}</thead><tbody>${token.rows.map((row) => cells("td", row))}</tbody></table>`;
    case "hr": case "br": return h(token.type);
    default: return token.type in TAGS ? h(TAGS[token.type], null, inside(token)) : inside(token);
  }
}

export const Markdown = ({ text }) => html`<div class="markdown">${marked.lexer(text).map(draw)}</div>`;
