// The table of `hiptest coverage`: each function of HIP's header, by group.

/**
 * @typedef {{name: string, group: string, status: string, targets: number, failing: number,
 *     refusals_only: boolean, example?: string, reason?: string}} FunctionRow
 */

const FUNCTION_MARKS = {"fail": "✗", "absent": "A", "known-fail": "K", "untested": "?", "skip": "–", "pass": "✓"};
const FUNCTION_STYLES = {"fail": "red", "absent": "known-fail", "untested": "skip"};

/** @param {string} status @param {string} text */
const functionBadge = (status, text) =>
  element("span", {class: "badge " + (FUNCTION_STYLES[status] ?? status)}, `${FUNCTION_MARKS[status]} ${text}`);

/** @param {FunctionRow} row */
function functionLine(row) {
  const remarks = [row.targets && `${spelled(row.targets)} target${row.targets === 1 ? "" : "s"}`,
    row.example && `${spelled(row.failing)} failing, such as ${row.example}`, row.refusals_only && "refusals only"];
  return element("tr", {}, element("td", {}, functionBadge(row.status, row.status)), element("th", {class: "label", scope: "row"}, row.name),
      element("td", {class: "faint"}, [remarks.filter(Boolean).join(", "), row.reason].filter(Boolean).join(". ")));
}

/** A function's status is that of the whole run, so only the search narrows these. @param {string[]} words */
function functionsOf(words) {
  const rows = run.functions.filter((row) => words.every((word) => `${row.name} ${row.group} ${row.status}`.toLowerCase().includes(word)));
  const groups = [...groupBy(rows, (row) => row.group)];
  return !rows.length ? null : element("div", {}, ...groups.map(([name, own]) => {
    const byStatus = groupBy(own, (row) => row.status);
    const counts = Object.keys(FUNCTION_MARKS).filter((status) => byStatus.has(status))
        .flatMap((status) => [" ", functionBadge(status, `${byStatus.get(status).length} ${status}`)]);
    return folded([name, ...counts], byStatus.has("fail") || rows.length <= 20,
        () => element("table", {class: "functions"}, ...own.map(functionLine)));
  }));
}
