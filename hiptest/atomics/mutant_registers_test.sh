#!/usr/bin/env bash
# The largest mutant kernels must still launch in blocks of 1,024 threads, which share 65,536 registers.
set -euo pipefail
for program in $DISASSEMBLER; do PATH=$PWD/$(dirname "$program"):$PATH; done
most=$(cuobjdump --dump-resource-usage "$KERNELS" | grep -oE 'REG:[0-9]+' | cut -d: -f2 | sort -n | tail -n 1)
echo "a thread takes up to $most registers"
((most * 1024 <= 65536))
