#!/usr/bin/env bash
# Runs the installed hipcc with nothing taken from the caller's environment.
# The repository rule fills in the paths.
export HIP_PLATFORM=amd HIP_PATH='%{root}' ROCM_PATH='%{root}' HIP_CLANG_PATH='%{clang_folder}'
export DEVICE_LIB_PATH='%{bitcode}' HIP_DEVICE_LIB_PATH='%{bitcode}'
export LD_LIBRARY_PATH='%{library_folder}' PATH=/usr/bin:/bin

# clang would name a unit after the real path of its source, which differs between checkouts.
unit=()
for argument; do
  [[ $argument != *.cu ]] || unit=("-cuid=$argument")
done
exec "$ROCM_PATH/bin/hipcc" "$@" "${unit[@]}"
