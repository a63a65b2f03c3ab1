// The run, and how one result is shown. Text enters the page only as text nodes.

/**
 * @typedef {{name: string, unit: string, timer: string, median: number, spread: number,
 *     limit: number, cliff: number, samples: number, inconclusive: boolean}} Figure
 * @typedef {{label: string, family: string, status: string, message: string, seconds: number,
 *     axes?: string, output?: string, rerun?: string, host?: string, bus_id?: string, started?: string,
 *     figures?: Figure[]}} Result
 */

/** @type {{environment: Object, problems: string[], notes: string[], results: Result[], functions: FunctionRow[]}} */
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

/** The statuses present, worst first. @param {Result[]} results @return {[string, number][]} */
function tally(results) {
  const groups = groupBy(results, (result) => result.status);
  return Object.keys(MARKS).filter((status) => groups.has(status))
      .map((status) => [status, groups.get(status).length]);
}

/** @param {string} status @param {string} text */
const badge = (status, text) => element("span", {class: "badge " + styleOf(status)}, MARKS[status] + " " + text);

/** Only a report of several hosts or devices has one. @param {Result} result */
const placeOf = (result) => (result.host ? ` on ${result.host}` : "") + (result.bus_id ? ` at ${result.bus_id}` : "");

/** @param {Result} result */
function describe(result) {
  return element("article", {},
      element("h3", {}, badge(result.status, result.status), " ", element("span", {class: "label"}, result.label),
          element("small", {}, `${placeOf(result)} ${result.seconds.toPrecision(2)} s`, result.started && `, kept from ${result.started}`)),
      result.message && element("pre", {}, result.message),
      result.output && element("pre", {}, "It printed:\n" + result.output),
      result.rerun && element("div", {}, element("small", {}, "Rerun: "), element("code", {}, result.rerun)));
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
 */
function paged(items, step, render) {
  const list = element("div");
  const more = element("button", {type: "button"});
  let shown = 0;
  more.onclick = () => {
    more.before(...items.slice(shown, shown += step).map(render));
    more.textContent = `Show more (${spelled(items.length - shown)} left)`;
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

