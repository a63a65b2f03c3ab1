#!/bin/sh
# Takes the linker's place for a program that is the same as one beside it, which is already linked.
exec cp "${PROGRAM%/*}/$ORIGINAL" "$PROGRAM"
