# shellcheck shell=bash disable=SC2154  # support.sh sets the variables.
# The GPU backends, each for one architecture.
source tools/checks/gpu_backend.sh
source tools/checks/rocm_layout.sh

hipcc_compiles_the_kernels_for() {
  use_rocm
  bazel aquery "--config=$1" "--gpu_archs=$2" --output=jsonproto 'mnemonic("Cpp.*", deps(//hiptest/memory:memset3d_basic_default))' >"$scratch/actions"
  succeeds jq -r '.actions[] | .arguments // [] | select(any(endswith(".hip.cu"))) | join(" ")' "$scratch/actions"
  says "^external/hiptest_[a-z]+/hipcc .*--offload-arch=$2 "
  never_says '^[^ ]*gcc '
  ! grep -F -e "$top" -e "$(bazel info output_base)" "$scratch/actions" || die "an action holds a path of the checkout"
}

nvidia_bundle_is_small_and_needs_only_old_glibc() {
  bundle_needs_only_old_glibc nvidia
  (($(stat -Lc %s bazel-bin/hiptest.tar.gz) <= 40000000)) || die "the bundle is over 40 MB"
}

symbols() { nm -D --format=just-symbols "$@" | sed 's/@.*//' | LC_ALL=C sort -u; }

# A unique symbol would keep the runtime loaded in the scenario that unloads it.
nvidia_harness_can_be_unloaded() {
  succeeds nm -D --defined-only "$scratch/nvidia/hiptest/lib/libhiptest_device.so"
  never_says ' u '
}

# A launch that got through would run on input that nobody wrote.
dead_runtime_drops_all_that_the_nvidia_bundle_asks_of_cuda() {
  local libraries=$scratch/nvidia/hiptest/lib wanted
  wanted=$(symbols --undefined-only "$libraries"/libhiptest*.so | grep -E '^_*cuda(.*Launch|Mem(set|cpy))')
  grep -qx cudaLaunchKernel <<<"$wanted"
  succeeds env LC_ALL=C comm -23 <(echo "$wanted") <(symbols --defined-only "$libraries/libhiptest_without_work.so")
  never_says .
}

# Otherwise a target that calls one would fail on an older runtime, where it should skip.
functions_that_older_rocm_lacks_are_known_as_latecomers() {
  local function exported
  use_rocm
  exported=$(symbols --defined-only "$(find "$ROCM_PATH"/lib* -name libamdhip64.so -print -quit)")
  while read -r function; do
    grep -qx "$function" <<<"$exported" || grep -qF "{\"$function\"," hiptest/common/api/absence.c ||
      die "add $function to LATECOMERS in hiptest/common/api/absence.c"
  done < <(sed -nE 's/^HT_(\w+_)?API\((hip[A-Z]\w+),.*/\2/p' hiptest/common/api/*.def)
}

amd_passes_with_rocm7() {
  tools/check_rocm7 everything_builds every_reproducer_links hiprtc_scenarios_pass no_device_is_red bundle_is_portable
}

check amd_passes_with_rocm7
check everything_builds_for nvidia
check every_reproducer_links_for nvidia
check what_needs_no_device_passes_on nvidia
check nvidia_bundle_is_small_and_needs_only_old_glibc
check nvidia_harness_can_be_unloaded
check dead_runtime_drops_all_that_the_nvidia_bundle_asks_of_cuda
check functions_that_older_rocm_lacks_are_known_as_latecomers
check no_device_is_red_on nvidia
check hipcc_compiles_the_kernels_for nvidia sm_80
check hipcc_compiles_the_kernels_for amd gfx1030
check sdk_in_amds_layout_is_found
