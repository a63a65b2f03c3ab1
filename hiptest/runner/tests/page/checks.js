// Uses the page as a reader would, and leaves the outcome on the root element.
const all = (selector) => [...document.querySelectorAll(selector)];
const text = (selector) => all(selector).map((node) => node.textContent).join("|");
const expect = (what, actual, expected) => {
  if (expected instanceof RegExp ? !expected.test(actual) : actual !== expected) throw Error(`${what}: ${actual}`);
};
const press = (key) => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
const unfold = (details) => {
  details.open = true;
  details.ontoggle();
};
const type = (words) => {
  document.getElementById("search").value = words;
  document.getElementById("search").dispatchEvent(new Event("input", {bubbles: true}));
};

function checkRun() {
  expect("verdict", text("#verdict"), "✗ Failed2 fail, 1 crash, 1 skip, 29,996 pass on Made-up GPU");
  expect("order", all("header, dl, section").map((node) => node.id).join(), "verdict,differences,environment,causes,hosts,failures,families,functions,skips,benchmarks");
  expect("environment as text", text("#environment"), /<b>7<\/b>/);
  expect("no fleet", all("#differences, #hosts, #failures").every((section) => section.hidden), true);
  expect("causes", text(".cause > summary"), "2 hipMemcpy leaves wrong data in 2 families|1 hipMemset crashes in 1 family; other suspects: hipMalloc");
  expect("only the first cause is open", all(".cause article").length, 1);
  unfold(all(".cause details")[0]);
  all(".cause .link")[0].click();
  expect("another member", text("dialog[open] h3"), /a:grid_double_pinned.*points to hipMemcpy/);
  document.getElementById("detail").close();
  unfold(all(".cause")[1]);
  expect("promise", text(".promise"), "The promise: A fill <i>fills</i>. Source: HIP's documentation · a/text.c:7");
  expect("last calls", text(".calls"), "Its last calls:\nhipMemset(<i>buffer1</i>, 0, 4)");
  expect("message as text", text("#causes pre"), /<\/script><script>window.ran/);
  expect("markup from results", all("main img, main i, dl b").length + ("ran" in window), 0);
  expect("commands", text("#causes code"), "hiptest run '//a:text_<i>x</i>'|hiptest reproduce '//a:text_<i>x</i>' --out bug.c");
  expect("outside references", all("[src], link, [href]:not([href^='#'])").length, 0);
  expect("a large run is shown in parts", all("main *").length < 5000, true);
  expect("skip reason", text("#skips summary"), /1 skip no image support/);
  expect("only verified figures", all(".bar").map((bar) => bar.style.width).join(), "25%");
  expect("limit", all(".limit")[0].style.left, "100%");
  expect("cliff", text("#benchmarks .badge"), "cliff ×6.0");
  expect("groups of functions", text("#functions summary"), "Fills ✗ 1 fail ? 1 untested|Streams ✓ 1 pass");
  expect("functions", text("#functions td.faint"), "1 target, 1 failing, such as //a:text_<i>x</i>|No <i>scenario</i>.|1 target, refusals only");
  type("streamq");
  expect("search for a function", text("#functions th"), "hipStreamQuery");

  press("/");
  expect("focus after /", document.activeElement.id, "search");
  type("A:GRID");
  expect("count", text("#shown"), "4 of 30,000");
  expect("search narrows the causes", text(".cause h3 .label"), "//a:grid_double_pinned");
  expect("headings", text(".grid th"), "device|pinned|double|int");
  expect("marks without colour", text(".grid button"), "✓|✗|✓|✓");
  expect("tab stops", all(".grid button").filter((button) => button.tabIndex === 0).length, 1);

  all(".grid button")[0].focus();
  for (const key of ["ArrowDown", "ArrowRight", "ArrowRight", "ArrowUp"]) press(key);
  expect("arrow keys", document.activeElement.title, "fail //a:grid_double_pinned");
  document.activeElement.click();
  expect("detail", text("dialog[open] pre"), "said double");
  document.getElementById("detail").close();

  type("");
  all("#filters input").find((box) => box.value === "pass").click();
  expect("filter", text("#shown"), "4 of 30,000");
  expect("empty section", document.getElementById("benchmarks").hidden, true);
}

function checkFleet() {
  expect("verdict", text("#verdict"), "✗ Failed3 fail, 23,197 pass on 29 hosts");
  expect("differences", text("#differences b"), "node7|<i>node4, device 5 (0:5)|node9, device 2 (0:2)");
  expect("the slow device", text("#differences p"), /11.4% slower than on its peers: 900 against 1016 GB/);
  expect("on the first screen", all("#differences p").every((line) => line.getBoundingClientRect().bottom < innerHeight), true);
  expect("cause", text(".cause b"), "hipMemset goes wrong, only on <i>node4, device 5");
  expect("odd nodes first", text(".nodes th"), /^<i>node4\|node7\|node9\|node1\|node2\|/);
  expect("devices", all(".nodes tr").slice(0, 3).map((row) => row.cells[1].textContent.trim()).join("|"),
      "0 ✓ 1 ✓ 2 ✓ 3 ✓ 4 ✓ 5 ✗ 6 ✓ 7 ✓|missing|0 ✓ 1 ✓ 2 slow 3 ✓ 4 ✓ 5 ✓ 6 ✓ 7 ✓");
  expect("one result stands for many", run.results.length, 103);
  expect("markup from results", all("section i").length, 0);
  all("#hosts button")[0].click();
  expect("all nodes", all(".nodes tr").length, 30);
  type("node30");
  expect("search for a node", text(".nodes th"), "node30");
}

function runChecks(check) {
  try {
    check();
    document.documentElement.dataset.checks = "all passed";
  } catch (error) {
    document.documentElement.dataset.checks = String(error);
  }
}
