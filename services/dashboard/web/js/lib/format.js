export const NONE = "–";

// Rounds as the command line does: an exact half goes to the even digit, and no zero is negative.
export function fixed(x, places = 3) {
  if (x == null) return NONE;
  const [, kept, rest] = Math.abs(x).toFixed(places + 25).match(/^(.*)(\d{25})$/) ?? [];
  const text = /^50*$/.test(rest) && /[02468]\.?$/.test(kept) ? kept.replace(/\.$/, "") : Math.abs(x).toFixed(places);
  return (x < 0 && Number(text) !== 0 ? "−" : "") + text;
}

export const signed = (x, places) => (x > 0 ? "+" : "") + fixed(x, places);
export const percent = (x) => (x == null ? NONE : `${Math.round(100 * x)}%`);
export const dollars = (x) => (x == null ? NONE : `$${x.toLocaleString("en", { minimumFractionDigits: 2, maximumFractionDigits: 2 })}`);
export const number = (x) => (x == null ? NONE : x.toLocaleString("en", { maximumSignificantDigits: 8 }).replace("-", "−"));
export const plural = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
export const words = (name) => name.replaceAll("_", " ");

export function duration(seconds) {
  const whole = Math.max(0, Math.round(seconds));
  if (whole < 60) return `${whole} s`;
  if (whole < 3600) return `${Math.floor(whole / 60)} min`;
  return `${Math.floor(whole / 3600)} h ${Math.floor((whole % 3600) / 60)} min`;
}

export function stopwatch(seconds) {
  const whole = Math.max(0, Math.floor(seconds));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

export const secondsBetween = (from, to) => (new Date(to) - new Date(from)) / 1000;
export const timeOfDay = (at) => new Date(at).toLocaleTimeString([], { hour12: false });
export const dateAndTime = (at) => new Date(at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
export const taskOf = (run) => (run.variant ? `${run.scenario}/${run.variant}` : run.scenario);
