# shellcheck shell=bash disable=SC2153  # Bazel sets the variables.
# Starts a scenario's test in place of Bazel's test-setup.sh, whose two dozen helper processes cost
# more than most scenarios. bash reads this first, through BASH_ENV, with that script's arguments.
unset BASH_ENV

# Anything but a plain `bazel test` is left to Bazel's script.
[[ $1 == "$TEST_BINARY" && -d $TEST_SRCDIR/$TEST_WORKSPACE ]] || return 0
[[ -z $BUILD_WORKSPACE_DIRECTORY$COVERAGE_DIR$RUNTEST_PRESERVE_CWD$TEST_TOTAL_SHARDS$TEST_UNDECLARED_OUTPUTS_ZIP ]] || return 0

for name in {JAVA,PYTHON}_RUNFILES RUNFILES_DIR XML_OUTPUT_FILE TEST_{SRCDIR,TMPDIR} "${!TEST_UNDECLARED_@}" \
  TEST_{INFRASTRUCTURE_FAILURE,LOGSPLITTER_OUTPUT,PREMATURE_EXIT,UNUSED_RUNFILES_LOG,WARNINGS_OUTPUT}_FILE; do
  [[ ${!name:-/} == /* ]] || export "$name=$PWD/${!name}"
done
export BAZEL_TEST=1 GTEST_TMP_DIR=$TEST_TMPDIR
for folder in "$TEST_TMPDIR" "$TEST_UNDECLARED_OUTPUTS_DIR" "${XML_OUTPUT_FILE%/*}"; do
  [[ -d $folder ]] || mkdir -p "$folder"
done
cd "$TEST_SRCDIR/$TEST_WORKSPACE" || exit

# Bazel shows a log from below this line.
echo "Executing tests from $TEST_TARGET
-----------------------------------------------------------------------------"
exec "$PWD/$1" "${@:2}" 2>&1
