// The causes, largest first, each with its simplest member.

/** @typedef {{id: number, call: string, summary: string, count: number, label: string, other_suspects?: string, reproduce?: string}} Cause */

/** @param {Cause} cause @param {Result[]} members Those that the search leaves. @param {boolean} open */
function causeOf(cause, members, open) {
  const simplest = members.find((result) => result.simplest) ?? members[0];
  const families = new Set(members.map((result) => result.family)).size;
  const entry = folded([
    element("span", {class: "badge red"}, spelled(cause.count)), " ", element("b", {}, cause.summary), " ",
    element("small", {}, `in ${spelled(families)} famil${families === 1 ? "y" : "ies"}`, cause.other_suspects && `; other suspects: ${cause.other_suspects}`),
  ], open, () => element("div", {},
      describe(simplest, simplest.simplest && cause.reproduce),
      members.length > 1 && folded([`The other ${spelled(countOf(members) - 1)}`], false, () =>
        paged(members.filter((result) => result !== simplest), 100, (result) => {
          const button = element("button", {class: "link label", type: "button"}, result.label + placeOf(result));
          button.onclick = () => showDetail(result);
          return element("div", {}, button);
        }))));
  entry.className = "cause";
  return entry;
}

/** @param {Result[]} results */
function causesOf(results) {
  const members = groupBy(results.filter((result) => result.cause), (result) => result.cause);
  const causes = run.causes.filter((cause) => members.has(cause.id));
  // Only one is open, so that the list fits on a screen.
  return !causes.length ? null : paged(causes, 30, (cause) => causeOf(cause, members.get(cause.id), cause === causes[0] && !run.fleet));
}

