# shellcheck shell=bash disable=SC2154  # support.sh sets the variables.
# AMD installs ROCm in another layout than Debian does. This makes one out of links.

# link_amd_layout DEBIAN_PREFIX FOLDER
link_amd_layout() {
  local clang
  clang=$(find "$1"/lib/llvm-*/bin -name clang | sort -V | tail -n 1)
  mkdir -p "$2"/{amdgcn,bin,include,lib}
  ln -s "$1"/bin/hip* "$2/bin"
  ln -s "$1/include/hip" "$2/include"
  ln -s "$1/share" "$2"
  ln -s "$1"/lib/x86_64-linux-gnu/lib*.so* "$2/lib"
  ln -s "$(find "$1/lib" -type d -path '*/amdgcn/bitcode' | sed -n 1p)" "$2/amdgcn/bitcode"
  ln -s "${clang%/bin/clang}" "$2/lib/llvm"
  ln -s lib/llvm "$2/llvm"
}

sdk_in_amds_layout_is_found() {
  local rocm=$scratch/opt/rocm repository
  # The sandbox has a /tmp of its own, which would hide the SDK.
  local options=(--config=amd --gpu_archs=gfx90a --disk_cache= "--sandbox_add_mount_pair=$scratch")
  use_rocm
  link_amd_layout "$ROCM_PATH" "$rocm"
  export ROCM_PATH=$rocm
  succeeds bazel test "${options[@]}" //hiptest/rtc:rtc_version
  says '^hiptest: backend amd: 1 checked'
  bazel build "${options[@]}" //hiptest/common/device:harness_kernels
  repository=$(bazel info output_base)/external/hiptest_rocm
  succeeds cat "$repository/hipcc" "$repository/BUILD"
  says "HIP_CLANG_PATH='$rocm/llvm/bin'"
  says "library_folders = \[\"$rocm/lib\"\]"
}
