# shellcheck shell=bash disable=SC2154,SC2164  # workspace.sh sets the variables, and `set -e`.
# What a scenario can reach, tried in the workspace stage's copy of the checkout.

# trial_family ARGUMENTS: the package //trial, whose scenario's body comes from standard input.
trial_family() {
  rm -rf trial
  mkdir trial
  printf 'load("//hiptest/common:scenarios.bzl", "hip_scenarios")\nhip_scenarios(name = "f", needs = ["device-count-1"], %s)\n' "$1" >trial/BUILD
  { echo '#include "hiptest/common/hiptest.h"' && cat; } >trial/f.c
}

private_parts_are_out_of_reach() {
  cd "$copy"
  trial_family 'srcs = ["f.c"]' <<<'#include "hiptest/common/core/context.h"'
  fails bazel build --config=cpu //trial:f.library
  says 'core/context.h: No such file|undeclared inclusion'
  trial_family 'srcs = ["f.c"], deps = ["//hiptest/common/core:private_headers"]' </dev/null
  fails bazel build --config=cpu //trial:f.library
  says 'not visible'
  rm -r trial
}

unlisted_call_fails_to_link() {
  cd "$copy"
  local body='HT_SCENARIO(f) { HT_OK(hipProfilerUnlisted()); }' declaration='hipError_t hipProfilerUnlisted(void);'
  trial_family 'srcs = ["f.c"]' <<<"$declaration $body"
  fails bazel build --config=cpu //trial:f.library
  says 'calls hipProfilerUnlisted past the list'

  # The reference has this function, so only the check stands between the call and the runtime.
  local arguments='srcs = ["f.c", "k.hip"]'
  body='int call(void); HT_SCENARIO(f) { HT_EXPECT(call() == 0, "it returned"); }'
  local kernel=$'#include <hip/hip_runtime.h>\nextern "C" int call() { return hipDeviceSynchronize(); }'
  trial_family "$arguments" <<<"$body"
  echo "$kernel" >trial/k.hip
  fails bazel build --config=cpu //trial:f.library
  says 'k.hip.* calls hipDeviceSynchronize past the list'
  trial_family "$arguments, strict = False" <<<"$body"
  echo "$kernel" >trial/k.hip
  succeeds bazel test --config=cpu //trial:f
  rm -r trial
}

new_function_recompiles_no_kernel() {
  cd "$copy"
  # Naming them spares the analysis of every test.
  local targets
  targets=$(bazel query 'kind(_hip_kernels, //hiptest/...) + kind(cc_library, //hiptest/memory:all)' | xargs)
  succeeds bazel aquery --config=cpu --skip_incompatible_explicit_targets "inputs('.*/(redirects[.]h|all[.]def)', mnemonic(CppCompile, set($targets)))"
  says "^action 'Compiling .*/memset3d[.]c'"
  never_says "^action 'Compiling .*[.]hip[.]cu'"
}

# hiptest/cases.txt has the scenarios. This list has the other targets that a user can name.
released_labels_stay() {
  succeeds env LC_ALL=C comm -23 tools/checks/released_labels.txt \
    <(bazel query '//...:*' | LC_ALL=C sort)
  never_says '^//'
}

check private_parts_are_out_of_reach
check unlisted_call_fails_to_link
check new_function_recompiles_no_kernel
check released_labels_stay
