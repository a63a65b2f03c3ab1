// The verdict, the environment, the controls, and the sections that they filter.

function showVerdict() {
  const {environment, results, problems} = run;
  const isGreen = !problems.length && !results.some((result) => isRed(result.status));
  const has = (status) => results.some((result) => result.status === status);
  // A target that only compiles passes on a dead runtime too.
  const onDevice = results.filter((result) => "device" in result);
  const telling = onDevice.some((result) => result.blanket) ? onDevice : results;
  const passed = telling.some((result) => result.status === "pass");
  const emptyTitle = has("pass") ? "Nothing passed on a device" : has("known-fail") ? "Nothing passed" : "Nothing was checked";
  const [status, title] = !isGreen ? ["fail", "Failed"] : passed ? ["pass", "Passed"] : ["skip", emptyTitle];
  const device = environment.devices?.[0]?.name ?? `the ${environment.backend ?? "unknown"} backend`;
  const place = environment.emulated ? `an emulated ${device}, which is not a GPU` :
      environment.backend === "cpu" ? "the CPU reference, which says nothing about any GPU" :
      environment.hosts ? `${Object.keys(environment.hosts).length} hosts` : device;
  const verdict = document.getElementById("verdict");
  verdict.className = styleOf(status);
  verdict.append(element("h1", {}, `${MARKS[status]} ${title}`),
      element("p", {}, tally(results).map(([name, count]) => `${spelled(count)} ${name}`).join(", "), ` on ${place}`,
          environment.fault && `, with the fault${/,/.test(environment.fault) ? "s" : ""} ${String(environment.fault).replaceAll(",", ", ")} switched on`));
  document.title = `hiptest: ${title}${environment.emulated ? " (emulated)" : ""}`;
}

/** @param {Object} facts An environment. */
function devicesOf(facts) {
  const devices = (Array.isArray(facts?.devices) ? facts.devices : []).map((device) =>
    `${device?.name} (${device?.architecture}, ${device?.compute_units} units, ${device?.clock_khz / 1000} MHz)`);
  return [...groupBy(devices, String)].map(([name, same]) => `${same.length} × ${facts.emulated ? "emulated " : ""}${name}`).join("; ");
}

function showEnvironment() {
  // What differs from host to host stands in the section on hosts.
  const facts = run.environment.hosts ? {...run.environment, devices: [], runtime_version: "", driver_version: ""} : run.environment;
  const rows = {
    "Devices": devicesOf(facts),
    "Emulator": facts.emulator,
    "Backend": facts.backend, "HIP": facts.hip_version, "Runtime": facts.runtime_version, "Driver": facts.driver_version,
    "hiprtc": facts.hiprtc_version, "Effort": facts.effort, "Time scale": facts.time_scale, "Seed": facts.seed, "Started": facts.started, "hiptest": facts.hiptest_version, "Host": facts.host,
    "Left out by --budget": facts.left_out, ...(!run.environment.hosts && facts.variables),
  };
  for (const [name, value] of Object.entries(rows)) {
    if (value === undefined || value === "") continue;
    document.getElementById("environment").append(element("div", {}, element("dt", {}, name), element("dd", {}, String(value))));
  }
  const cliffs = run.results.filter((result) => result.figures?.some((figure) => figure.cliff > 0));
  const remarks = [
    ...run.problems.map((text) => ["fail", "Problem", text]),
    ...cliffs.map((result) => ["known-fail", "Cliff", `${result.label} is far slower than its neighbour`]),
    ...run.notes.map((text) => ["skip", "Note", text]),
  ];
  document.getElementById("remarks").append(paged(remarks, 10, ([status, kind, text]) =>
    element("p", {}, element("span", {class: "badge " + styleOf(status)}, kind), " " + text)));
}

/** What is red and yet no failure, such as an unexpected pass. @param {Result[]} results */
function failuresOf(results) {
  const failures = results.filter((result) => isRed(result.status) && !result.cause);
  // One from each family comes first, so that a large family does not bury the others.
  return failures.length ? paged(leadersFirst(groupBy(failures, (result) => result.family)), 3, (result) => describe(result)) : null;
}

/** @param {Result[]} results */
const hasRed = (results) => results.some((result) => isRed(result.status));

const isSample = run.results.some((result) => result.stands_for);

/** A grid has one cell for a target, so each device gets its own. In a large fleet, only its red results do. @param {Result[]} results */
function familiesOf(results) {
  const gridPlace = (result) => (isSample && !isRed(result.status) ? "" : placeOf({...result, stands_for: 0}));
  const families = [...groupBy(results, (result) => result.family + gridPlace(result)).values()].sort((a, b) => hasRed(b) - hasRed(a));
  let cellsToOpen = 2000;
  return !families.length ? null : paged(families, 300, (family) => {
    const open = (hasRed(family) || families.length <= 5) && (cellsToOpen -= family.length) >= 0;
    return folded([element("span", {class: "label"}, family[0].family), gridPlace(family[0]), ...badgesOf(tally(family))], open, () => gridOf(family));
  });
}

/** @param {Result[]} results */
function skipsOf(results) {
  const excused = results.filter((result) => ["skip", "known-fail"].includes(result.status));
  const reasons = [...groupBy(excused, (result) => result.status + result.message.split("\n")[0]).values()]
      .sort((a, b) => b.length - a.length);
  return !reasons.length ? null : paged(reasons, 50, (group) => folded(
      [badge(group[0].status, `${spelled(countOf(group))} ${group[0].status}`), " " + group[0].message.split("\n")[0]], false,
      () => paged(group, 200, (result) => element("div", {class: "label"}, result.label + placeOf(result)))));
}

const SECTIONS = {causes: causesOf, hosts: (results, words) => hostsOf(words), failures: failuresOf, families: familiesOf, functions: (results, words) => functionsOf(words), skips: skipsOf, benchmarks: plotsOf};
const search = document.getElementById("search");
const searchable = run.results.map((result) => `${result.label}${placeOf(result)}\n${result.call ?? ""}\n${result.message}`.toLowerCase());

function showSections() {
  const words = search.value.toLowerCase().split(/\s+/);
  const wanted = new Set([...document.querySelectorAll("#filters :checked")].map((box) => box.value));
  const results = run.results.filter((result, index) => wanted.has(result.status) && words.every((word) => searchable[index].includes(word)));
  document.getElementById("shown").textContent = results.length < run.results.length ? `${spelled(countOf(results))} of ${spelled(countOf(run.results))}` : "";
  const links = [];
  for (const [id, render] of Object.entries(SECTIONS)) {
    const section = document.getElementById(id), content = render(results, words);
    section.hidden = !content;
    section.lastChild.replaceChildren(content ?? "");
    if (content) links.push(element("a", {href: "#" + id}, id));
  }
  document.querySelector("#controls nav").replaceChildren(...links);
}

showVerdict();
showDifferences();
showEnvironment();
for (const [status] of tally(run.results)) {
  document.getElementById("filters").append(
      element("label", {}, element("input", {type: "checkbox", value: status, checked: ""}), " ", badge(status, status)));
}
document.getElementById("controls").oninput = showSections;
document.onkeydown = (event) => {
  if (event.key !== "/" || event.target === search) return;
  event.preventDefault();
  search.focus();
};
showSections();
