export const NONE = "–";

const USD = new Intl.NumberFormat("en", { style: "currency", currency: "USD" });
const GROUPED = new Intl.NumberFormat("en", { maximumSignificantDigits: 8 });

// Rounds as the command line does: an exact half goes to the even digit, and no zero is negative.
export function fixed(x, places = 3) {
  if (x == null) return NONE;
  const exactHalf = (Math.abs(x) * 2 ** (places + 1)) % 2 === 1;
  const roundedDown = exactHalf && Math.abs(x).toFixed(places + 1).slice(0, -1);
  const text = exactHalf && /[02468]$/.test(roundedDown) ? roundedDown : Math.abs(x).toFixed(places);
  return (x < 0 && Number(text) !== 0 ? "−" : "") + text;
}

export const signed = (x, places) => (x > 0 ? "+" : "") + fixed(x, places);
export const percent = (x) => (x == null ? NONE : `${Math.round(100 * x)}%`);
export const dollars = (x) => (x == null ? NONE : USD.format(x));
export const number = (x) => (x == null ? NONE : GROUPED.format(x).replace("-", "−"));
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
