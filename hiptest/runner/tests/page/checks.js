// Uses the page as a reader would, and leaves the outcome on the root element.
function checkPage() {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const text = (selector) => all(selector).map((node) => node.textContent).join("|");
  const expect = (what, actual, expected) => {
    if (expected instanceof RegExp ? !expected.test(actual) : actual !== expected) throw Error(`${what}: ${actual}`);
  };
  const press = (key) => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
  const type = (words) => {
    document.getElementById("search").value = words;
    document.getElementById("search").dispatchEvent(new Event("input", {bubbles: true}));
  };

  expect("verdict", text("#verdict"), "✗ Failed2 fail, 1 crash, 1 skip, 29,996 pass on Made-up GPU");
  expect("order", all("header, dl, section").map((node) => node.id).join(), "verdict,environment,hosts,failures,families,functions,skips,benchmarks");
  expect("environment as text", text("#environment"), /<b>7<\/b>/);
  expect("message as text", text("#failures pre"), /<\/script><script>window.ran/);
  expect("markup from results", all("main img, main i, dl b").length + ("ran" in window), 0);
  expect("rerun command", text("#failures code"), "hiptest run //a:text");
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

try {
  checkPage();
  document.documentElement.dataset.checks = "all passed";
} catch (error) {
  document.documentElement.dataset.checks = String(error);
}
