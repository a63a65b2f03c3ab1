#!/usr/bin/env bash
# third_party/host/probe, on a made-up machine.
set -euo pipefail
export HIPTEST_SYSROOT=$TEST_TMPDIR
unset HIPTEST_EMULATOR "${!HSA_OVERRIDE_GFX_VERSION@}"

# put PATH LINE
put() {
  mkdir -p "$(dirname "$HIPTEST_SYSROOT/$1")"
  echo "$2" >"$HIPTEST_SYSROOT/$1"
}

# reports KIND VALUE...
reports() {
  local found
  found=$(third_party/host/probe | sed -n "s/^$1 //p" | xargs)
  [[ $found == "${*:2}" ]] || { echo "FAILED at line ${BASH_LINENO[0]}: $1 is '$found'" && exit 1; }
}

nodes=sys/class/kfd/kfd/topology/nodes
put $nodes/0/properties 'gfx_target_version 0'
put $nodes/1/properties 'gfx_target_version 90010'
put $nodes/2/properties 'gfx_target_version 100302'
reports 'architecture amd' gfx1032 gfx90a
HSA_OVERRIDE_GFX_VERSION=10.3.0 reports 'architecture amd' gfx1030
HSA_OVERRIDE_GFX_VERSION=9.0.12 HSA_OVERRIDE_GFX_VERSION_2=10.3.0 reports 'architecture amd' gfx1030 gfx90c
HSA_OVERRIDE_GFX_VERSION=gfx1030 reports 'architecture amd' gfx1032 gfx90a

put gpu.json '{"device": {"gpu_id": 1, "gfx_target_version": 90500, "vendor_id": 4098}}'
HIPTEST_EMULATOR=/library:$HIPTEST_SYSROOT/gpu.json reports 'architecture amd' gfx950
HIPTEST_EMULATOR=nonsense reports 'architecture amd'

device=sys/bus/pci/devices/0000:01:00.0
put $device/class 0x120000
put $device/vendor 0x1002
put $device/device 0x74a1
reports partition
put $device/current_compute_partition CPX
put $device/current_memory_partition NPS4
reports 'partition amd' CPX NPS4

put proc/driver/nvidia/version 'NVRM version: 580.1'
put proc/driver/nvidia/capabilities/gpu0/mig/gi1/ci0/access ''
reports 'partition nvidia' gpu0/mig/gi1/ci0
