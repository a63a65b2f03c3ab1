// Bars for the figures of each family, with the hardware's limit drawn in.

/** @param {number} value */
const rounded = (value) => Number(value.toPrecision(4)).toLocaleString("en", {maximumSignificantDigits: 4});

/** @param {{result: Result, figure: Figure}} point @param {function(number): string} place */
function barOf({result, figure}, place) {
  const name = axesOf(result).map(([axis, value]) => (/^\d+$/.test(value) ? `${axis} ${value}` : value)).join(" ");
  const remarks = [
    figure.limit > 0 && `${(100 * figure.median / figure.limit).toFixed(1)}% of limit`,
    figure.inconclusive && "inconclusive",
  ].filter(Boolean).join(", ");
  const title = `median of ${figure.samples}, spread ${(100 * figure.spread).toFixed(1)}%, ${figure.timer} clock`;
  return element("tr", {title},
      element("th", {scope: "row"}, name + placeOf(result), result.figures.length > 1 && element("small", {}, ` (${figure.name})`)),
      element("td", {}, element("div", {class: "track"},
          element("div", {class: figure.inconclusive ? "bar noisy" : "bar", style: "width:" + place(figure.median)}),
          figure.limit > 0 && element("div", {class: "limit", style: "left:" + place(figure.limit)}))),
      element("td", {}, rounded(figure.median), remarks && element("small", {}, " " + remarks),
          figure.cliff > 0 && " ", figure.cliff > 0 && element("span", {class: "badge red"}, `cliff ×${figure.cliff.toFixed(1)}`)));
}

/** @param {{result: Result, figure: Figure}[]} points */
function plotOf(points) {
  const {result, figure} = points[0];
  const values = points.flatMap((point) => [point.figure.median, point.figure.limit]).filter((value) => value > 0);
  const most = values.reduce((a, b) => Math.max(a, b), 0), least = values.reduce((a, b) => Math.min(a, b), most);
  const isLogarithmic = most / least > 100;
  const place = (value) => 100 * (isLogarithmic ? Math.log(3 * value / least) / Math.log(3 * most / least) : value / most) + "%";
  const legend = [
    figure.unit, figure.unit.endsWith("/s") ? "more is better" : "less is better",
    isLogarithmic && "log scale", points.some((point) => point.figure.limit > 0) && "dashed: the hardware's limit",
  ].filter(Boolean).join(" · ");
  return element("figure", {},
      element("figcaption", {}, element("h3", {}, result.family.split(":").pop(), " ", element("small", {}, legend))),
      element("table", {class: "plot"}, ...points.slice(0, 500).map((point) => barOf(point, place))),
      points.length > 500 && element("small", {}, `Search to see the other ${spelled(points.length - 500)}.`));
}

/** Only a benchmark that verified its output has a figure worth showing. @param {Result[]} results */
function plotsOf(results) {
  const points = results.filter((result) => result.status === "pass")
      .flatMap((result) => (result.figures ?? []).map((figure) => ({result, figure})));
  if (!points.length) return null;
  points.sort((a, b) => inOrder(a.result.axes ?? "", b.result.axes ?? ""));
  const hasLimit = (group) => group.some(({figure}) => figure.limit > 0);
  const groups = [...groupBy(points, ({result, figure}) => result.family + figure.unit).values()]
      .sort((a, b) => hasLimit(b) - hasLimit(a) || inOrder(a[0].result.family, b[0].result.family));
  const plots = paged(groups, 60, plotOf);
  plots.id = "plots";
  return element("div", {},
      run.environment.backend === "cpu" && element("p", {}, "These are the CPU reference's figures, and no GPU's."),
      run.environment.emulated && element("p", {}, "These figures are emulated, and no GPU's."), plots);
}

