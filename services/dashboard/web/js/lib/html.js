// Templates make DOM nodes and never parse their values, so no text can become markup.
import htm from "htm";
import { h } from "preact";

export const html = htm.bind(h);
