// The run, and how one result is shown. Text enters the page only as text nodes.

/**
 * @typedef {{name: string, unit: string, timer: string, median: number, spread: number,
 *     limit: number, cliff: number, samples: number, inconclusive: boolean}} Figure
 * @typedef {{label: string, family: string, status: string, message: string, seconds: number,
 *     axes?: string, output?: string, rerun?: string, host?: string, bus_id?: string, started?: string,
 *     figures?: Figure[], call?: string, last_calls?: string, cause?: number, simplest?: boolean,
 *     device?: number, numbered?: boolean, stands_for?: number}} Result
 */

/** @type {{environment: Object, problems: string[], notes: string[], causes: Cause[], results: Result[], functions: FunctionRow[], fleet?: Fleet}} */
const run = JSON.parse(document.getElementById("data").textContent);

// Each has a mark of its own, so that the page reads without colour.
const MARKS = {
  "fail": "✗", "crash": "C", "timeout": "T", "flaky": "F", "unexpected-pass": "U", "not-run": "?",
  "known-fail": "K", "skip": "–", "pass": "✓",
};

/** @param {string} status */
const isRed = (status) => !["pass", "skip", "known-fail"].includes(status);
/** @param {string} status */
const styleOf = (status) => (isRed(status) ? "red" : status);
/** @param {number} count */
const spelled = (count) => count.toLocaleString("en");

/** @param {string} tag @param {Object} attributes @param {...(Node|string|undefined)} children */
function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.filter(Boolean));
  return made;
}

/** @template T @param {T[]} items @param {function(T): string} key @return {Map<string, T[]>} */
function groupBy(items, key) {
  const groups = new Map();
  for (const item of items) {
    const name = key(item);
    if (!groups.has(name)) groups.set(name, []);
    groups.get(name).push(item);
  }
  return groups;
}

/** The first of each group, and then all the others. @template T @param {Map<string, T[]>} groups @return {T[]} */
const leadersFirst = (groups) => [...groups.values()].map((group) => group[0]).concat([...groups.values()].flatMap((group) => group.slice(1)));

/** In a large fleet, one result stands for those like it on other devices. @param {Result[]} results */
const countOf = (results) => results.reduce((sum, result) => sum + (result.stands_for ?? 1), 0);

/** The statuses present, worst first. @param {Result[]} results @return {[string, number][]} */
function tally(results) {
  const groups = groupBy(results, (result) => result.status);
  return Object.keys(MARKS).filter((status) => groups.has(status))
      .map((status) => [status, countOf(groups.get(status))]);
}

/** @param {string} status @param {string} text */
const badge = (status, text) => element("span", {class: "badge " + styleOf(status)}, MARKS[status] + " " + text);

/** @param {[string, number][]} counts */
const badgesOf = (counts) => counts.flatMap(([status, count]) => [" ", badge(status, `${spelled(count)} ${status}`)]);

/** Only a report of several hosts or devices has one. @param {Result} result */
function placeOf(result) {
  const device = !result.bus_id ? "" : result.numbered && "device" in result ? `${result.host ? "," : " on"} device ${result.device}` : ` at ${result.bus_id}`;
  return (result.host ? ` on ${result.host}` : "") + device + (result.stands_for ? ` and ${spelled(result.stands_for - 1)} more` : "");
}

/** @param {Result} result */
function promiseOf(result) {
  const {promise, source, defined_at: place} = run.environment.promises?.[result.family] ?? {};
  return promise && element("p", {class: "promise"}, element("small", {}, "The promise: "), String(promise), " ",
      element("small", {}, [source && `Source: ${source}`, place].filter(Boolean).join(" · ")));
}

/** @param {string} title @param {string|undefined} command */
const commandOf = (title, command) => command && element("div", {}, element("small", {}, title + ": "), element("code", {}, command));

/** @param {Result} result @param {string=} reproduce */
function describe(result, reproduce) {
  return element("article", {},
      element("h3", {}, badge(result.status, result.status), " ", element("span", {class: "label"}, result.label),
          element("small", {}, `${placeOf(result)} ${result.seconds.toPrecision(2)} s`, result.started && `, kept from ${result.started}`,
              result.call && `, points to ${result.call}`)),
      promiseOf(result),
      result.message && element("pre", {}, result.message),
      result.last_calls && element("pre", {class: "calls"}, "Its last calls:\n" + result.last_calls),
      result.output && element("pre", {}, "It printed:\n" + result.output),
      commandOf("Rerun", result.rerun), commandOf("Reproduce", reproduce));
}

/** @param {Result} result */
function showDetail(result) {
  const dialog = document.getElementById("detail");
  dialog.firstChild.replaceChildren(describe(result));
  dialog.showModal();
}

/**
 * Shows a long list a part at a time.
 * @template T @param {T[]} items @param {number} step @param {function(T): Node} render
 * @param {function(number): number} left How many are left when so many items are shown.
 */
function paged(items, step, render, left = (shown) => items.length - shown) {
  const list = element("div");
  const more = element("button", {type: "button"});
  let shown = 0;
  more.onclick = () => {
    more.before(...items.slice(shown, shown += step).map(render));
    more.textContent = `Show more (${spelled(left(shown))} left)`;
    if (shown >= items.length) more.remove();
  };
  list.append(more);
  more.onclick();
  return list;
}

/** Makes its content when it is first opened. @param {(Node|string)[]} summary @param {boolean} open @param {function(): Node} render */
function folded(summary, open, render) {
  const details = element("details", open ? {open: ""} : {}, element("summary", {}, ...summary));
  details.ontoggle = () => {
    if (details.open && details.children.length === 1) details.append(element("div", {}, render()));
  };
  details.ontoggle();
  return details;
}

