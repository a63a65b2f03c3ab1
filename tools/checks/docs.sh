# shellcheck shell=bash
# The manual.

c_examples_compile() { bazel build --config=cpu //docs:examples; }

# Links to other sites are left alone, since the checks use no network.
links_and_anchors_resolve() { third_party/lint/run lychee --offline --include-fragments --no-progress README.md docs/*.md; }

every_page_is_in_the_readme() {
  local page
  for page in docs/*.md; do grep -qF "($page" README.md || die "README.md does not link $page"; done
}

every_reproducer_is_on_the_page_of_bugs() {
  local source
  for source in expectations/reproducers/*/*; do
    grep -qF "$source" docs/bugs.md || die "docs/bugs.md does not link $source"
  done
}

check c_examples_compile
check links_and_anchors_resolve
check every_page_is_in_the_readme
check every_reproducer_is_on_the_page_of_bugs
