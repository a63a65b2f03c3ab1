// A fleet: what differs from the majority, and a row for each node with a cell for each device.

/**
 * @typedef {{name: string, ordinal: number, counts: Object<string, number>, odd: string[]}} Device
 * @typedef {{name: string, devices: Device[], odd: string[]}} FleetNode
 * @typedef {{differences: {kind: string, where: string, what: string}[], nodes: FleetNode[]}} Fleet
 */

const ODDITY_STYLES = {missing: "red", failure: "red", slow: "known-fail", setup: "known-fail", skip: "skip"};

function showDifferences() {
  const section = document.getElementById("differences");
  section.hidden = !run.fleet;
  if (!run.fleet) return;
  // One of each kind comes first, so that many of one do not bury the others.
  const ordered = leadersFirst(groupBy(run.fleet.differences, ({kind}) => kind));
  section.lastChild.append(!ordered.length ? "Nothing." : paged(ordered, 12, ({kind, where, what}) =>
    element("p", {}, element("span", {class: "badge " + ODDITY_STYLES[kind]}, kind), " ", element("b", {}, where), ": " + what)));
}

/** @param {Device[]} devices @return {[string, number][]} */
const countsOfDevices = (devices) => Object.keys(MARKS)
    .map((status) => [status, devices.reduce((sum, {counts}) => sum + (counts[status] ?? 0), 0)]).filter(([, count]) => count);

/** @param {Device} device */
function deviceCell(device) {
  const counts = countsOfDevices([device]);
  const status = isRed(counts[0][0]) ? counts[0][0] : device.counts.pass ? "pass" : counts[0][0];
  const [style, mark] = isRed(status) || !device.odd.length ? [styleOf(status), MARKS[status]] : [ODDITY_STYLES[device.odd[0]], device.odd[0]];
  const title = `${device.name}: ${counts.map(([name, count]) => `${spelled(count)} ${name}`).join(", ")}`;
  return element("span", {class: "badge " + style, title}, `${device.ordinal >= 0 ? device.ordinal : device.name} ${mark}`);
}

/** @param {FleetNode} node */
function nodeRow(node) {
  const facts = run.environment.hosts ? run.environment.hosts[node.name] : node.devices.length && run.environment;
  const details = [devicesOf(facts), facts?.runtime_version && `runtime ${facts.runtime_version}`,
    facts?.driver_version && `driver ${facts.driver_version}`];
  const devices = node.devices.filter(({name}) => name).sort((a, b) => a.ordinal - b.ordinal || collator.compare(a.name, b.name));
  return element("tr", {},
      element("th", {class: "label", scope: "row"}, node.name || "an unnamed host"),
      element("td", {}, ...devices.flatMap((device) => [deviceCell(device), " "]),
          ...[...new Set(node.odd)].map((kind) => element("span", {class: "badge " + ODDITY_STYLES[kind]}, kind))),
      element("td", {}, ...badgesOf(countsOfDevices(node.devices))),
      element("td", {}, element("small", {}, details.filter(Boolean).join(", "))));
}

/** A node's counts are those of the whole run, so only the search narrows these. @param {string[]} words */
function hostsOf(words) {
  const nodes = run.fleet?.nodes.filter((node) => words.every((word) => node.name.toLowerCase().includes(word))) ?? [];
  const rank = (node) => 2 * [node, ...node.devices].some(({odd}) => odd.length) +
      node.devices.some(({counts}) => Object.keys(counts).some(isRed));
  nodes.sort((a, b) => rank(b) - rank(a) || collator.compare(a.name, b.name));
  const parts = Array.from({length: Math.ceil(nodes.length / 20)}, (_, part) => nodes.slice(20 * part, 20 * part + 20));
  return !nodes.length ? null : paged(parts, 1, (part) => element("table", {class: "nodes"}, ...part.map(nodeRow)),
      (shown) => nodes.length - 20 * shown);
}

