# shellcheck shell=bash disable=SC2154  # support.sh sets the variables.
# The GPU backends, as far as a machine with no GPU can take them.
source tools/checks/rocm_layout.sh

everything_builds_for() {
  use_rocm
  bazel build "--config=$1" --strategy=CppLink=local //... # A sandbox would double each tiny link.
}

# That is the hiprtc scenarios, against the vendor's compiler, and the tests of machine code.
what_needs_no_device_passes_on() {
  use_rocm
  succeeds bazel test "--config=$1" --test_tag_filters=smoke //hiptest/atomics:atomic_exch_rejects
  says "^hiptest: backend $1: [1-9][0-9]* checked"
  [[ $1 != nvidia ]] || bazel test --config=nvidia //hiptest/perf:shared_loads_test //hiptest/atomics:mutant_registers_test
  bazel run "--config=$1" //hiptest -- run --tags device-count-0
}

hipcc_compiles_the_kernels_for() {
  use_rocm
  bazel aquery "--config=$1" "--gpu_archs=$2" --output=jsonproto 'mnemonic("Cpp.*", deps(//hiptest/memory:memset3d_basic_default))' >"$scratch/actions"
  succeeds jq -r '.actions[] | .arguments // [] | select(any(endswith(".hip.cu"))) | join(" ")' "$scratch/actions"
  says "^external/hiptest_[a-z]+/hipcc .*--offload-arch=$2 "
  never_says '^[^ ]*gcc '
  ! grep -F -e "$top" -e "$(bazel info output_base)" "$scratch/actions" || die "an action holds a path of the checkout"
}

no_device_is_red_on() {
  use_rocm
  export HIP_VISIBLE_DEVICES=-1 CUDA_VISIBLE_DEVICES=-1
  unpack_bundle "$1" "--config=$1"
  fails "$hiptest" run //hiptest/memory/...
  says 'no device'
  fails "$hiptest" probe --runtime "${hiptest%/bin/*}/lib/libgmp.so.10"
  says 'cannot stand in for the runtime'
  fails bazel test "--config=$1" //hiptest/memory:memset3d_basic
  says 'no device'
}

nvidia_bundle_is_small_and_needs_only_libc() {
  unpack_bundle nvidia --config=nvidia
  (($(stat -Lc %s bazel-bin/hiptest.tar.gz) <= 40000000)) || die "the bundle is over 40 MB"
  succeeds readelf -d "${hiptest%/*}"/* "${hiptest%/bin/*}"/lib/*
  output=$(grep NEEDED <<<"$output" | grep -vE '\[(libhiptest.*|lib(cudart|mpfr|gmp)\.so.*|(libc|libm|libdl|librt|libpthread|ld-linux.*)\.so\.[0-9])\]') || true
  never_says NEEDED
}

for backend in amd nvidia; do
  check everything_builds_for $backend
  check what_needs_no_device_passes_on $backend
  [[ $backend == amd ]] || check nvidia_bundle_is_small_and_needs_only_libc
  check no_device_is_red_on $backend
  check hipcc_compiles_the_kernels_for $backend "$([[ $backend == amd ]] && echo gfx1030 || echo sm_80)"
done
check sdk_in_amds_layout_is_found
