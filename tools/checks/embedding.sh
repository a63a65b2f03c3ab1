# shellcheck shell=bash disable=SC2154  # support.sh sets the variables.
# The example workspaces, copied out of the checkout. One copy of each serves its checks, so it builds once.

# copy_example NAME FOLDER: without what a build in it has left.
copy_example() { mkdir "$2" && tar -C "examples/$1" -ch --exclude='bazel-*' --exclude='*.lock' . | tar -C "$2" -x; }

outside=$scratch/outside
theirs=//family:later_fill_wins
ours=@hiptest//hiptest/memory:memset3d_basic
copy_example outside "$outside"

in_example() { (cd "$outside" && bazel "$1" --config=cpu --disk_cache= "${@:2}"); }

# depend_by STARLARK: puts it in the place of the example's local_repository.
depend_by() {
  sed '/^local_repository(/,$d' examples/outside/WORKSPACE
  printf '%s\n' "$1"
  sed '1,/^)/d' examples/outside/WORKSPACE
} >"$outside/WORKSPACE"

both_suites_pass() {
  succeeds in_example test $theirs $ours
  says '^hiptest: backend cpu .*: 3 checked'
}

example_passes_by_git_url() {
  local repository=$scratch/git/hiptest commit
  mkdir "$scratch/git"
  copy_checkout "$repository"
  git -C "$repository" init --quiet
  git -C "$repository" add .
  git -C "$repository" -c user.name=check -c user.email=check@invalid -c commit.gpgsign=false commit --quiet -m Sources
  commit=$(git -C "$repository" rev-parse HEAD)
  depend_by "load('@bazel_tools//tools/build_defs/repo:git.bzl', 'git_repository')
git_repository(name = 'hiptest', remote = 'file://$repository', commit = '$commit')"
  both_suites_pass
}

by_archive() {
  local archive=$scratch/hiptest.tar.gz hash
  hash=$(tools/source_archive "$archive")
  echo "load('@bazel_tools//tools/build_defs/repo:http.bzl', 'http_archive')
http_archive(name = 'hiptest', url = 'file://$archive', sha256 = '$hash', strip_prefix = 'hiptest')"
}

example_passes_by_archive() {
  depend_by "$(by_archive)"
  both_suites_pass
  succeeds in_example build --nobuild --build_tests_only @hiptest//hiptest/memory/...
  says 'Found [0-9]{3,} targets'
}

failure_outside_says_how_to_rerun() {
  echo "//... fail this is a test" >"$scratch/expected.txt"
  fails in_example test --expectations="$scratch/expected.txt" --test_tag_filters=-their-own-tag $theirs $ours
  says "^Rerun: bazel test --config=cpu ${theirs}_null "
  says "^Rerun: bazel test --config=cpu '?${ours}_default"
}

example_bundle_runs_both_suites() {
  in_example build //:bundle
  tar -xzf "$outside/bazel-bin/hiptest.tar.gz" -C "$outside"
  succeeds "$outside/hiptest/bin/hiptest" run
  says '3 checked'
  "$outside/hiptest/bin/hiptest" faults $theirs
}

# Their googletest is a copy that says who it is.
dependency_of_the_workspace_is_kept() {
  cp -rL "$(in_example info output_base)/external/googletest" "$scratch/googletest"
  chmod -R u+w "$scratch/googletest"
  touch "$scratch/googletest/REPO.bazel"
  echo 'static int announced = puts("their googletest");' >>"$scratch/googletest/src/gtest-all.cc"
  depend_by "$(by_archive)
local_repository(name = 'googletest', path = '$scratch/googletest')"
  succeeds in_example test --test_output=all $ours
  says '^their googletest'
  says ': 1 checked'
}

module=$scratch/module
copy_example bzlmod "$module"

# Unoptimised, because only the wiring is in question.
in_module() {
  (cd "$module" && bazel "$1" --registry="file://$scratch/registry" --incompatible_autoload_externally= \
    --repository_disable_download --copt=-O0 "${@:2}")
}

module_passes_with_an_override() {
  tools/local_registry "$scratch/registry"
  sed -i "s|\"../..\"|\"$top\"|" "$module/MODULE.bazel"
  succeeds in_module test --config=cpu $theirs $ours
  says '^hiptest: backend cpu .*: 3 checked'
  echo "//hiptest/... fail this is a test" >"$scratch/expected.txt"
  fails in_module test --config=cpu --expectations="$scratch/expected.txt" --test_tag_filters=-their-own-tag $ours
  says "^Rerun: bazel test --config=cpu '?${ours}_default"
}

# Between them, these reach every repository of the extension that builds need.
module_from_a_registry_is_analysed_for_every_backend() {
  local backend
  sed -i '/^local_path_override(/,/^)/d' "$module/MODULE.bazel"
  use_rocm
  for backend in cpu hip5.7 amd nvidia; do
    in_module build --nobuild --config=$backend //:bundle $ours @hiptest//hiptest/devicelib:directed.library
  done
  in_module build --nobuild --config=cpu --config=remote --repo_env=HIPTEST_POOLS="$top/remote/pools.json" $ours
}

module_lists_every_repository_and_the_version() {
  diff <(sed -n 's/^    define([a-z_]*, "\([a-z0-9_]*\)".*/\1/p' third_party/repositories.bzl | LC_ALL=C sort) \
    <(sed -n '/^use_repo(/,/^)/s/^    "\(.*\)",$/\1/p' MODULE.bazel | LC_ALL=C sort)
  grep -x "    version = $(sed -n 's/^VERSION = //p' hiptest/common/build/suite.bzl)," MODULE.bazel
}

toolchain_without_hipcc_is_refused() {
  mkdir "$module/other"
  echo 'toolchain(name = "gcc", toolchain = "@hiptest//toolchains:host_compiler", toolchain_type = "@bazel_tools//tools/cpp:toolchain_type")' >"$module/other/BUILD"
  fails in_module build --nobuild --config=nvidia --extra_toolchains=//other:gcc $ours
  says 'cannot compile kernels for a GPU'
}

check example_passes_by_git_url
check example_passes_by_archive
check failure_outside_says_how_to_rerun
check example_bundle_runs_both_suites
check dependency_of_the_workspace_is_kept
check module_passes_with_an_override
check module_from_a_registry_is_analysed_for_every_backend
check module_lists_every_repository_and_the_version
check toolchain_without_hipcc_is_refused
