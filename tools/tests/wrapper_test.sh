#!/usr/bin/env bash
# tools/bazel, with stand-ins for micromamba and Bazel.
set -euo pipefail
work=$TEST_TMPDIR
export HOME=$work/home HIPTEST_CACHE=$work/cache HIPTEST_SYSROOT=$work/machine
export HIPTEST_SOCKET=$work/server/socket
unset BAZEL_REAL HIPTEST_EMULATOR

fail() {
  printf 'FAILED at line %s: %s\n%s\n' "${BASH_LINENO[1]}" "$1" "${output:-}" >&2
  exit 1
}
says() { [[ $output == *"$1"* ]] || fail "the output lacks: $1"; }
is() { [[ $1 == "$2" ]] || fail "$1 should be $2"; }

run() {
  status=0
  output=$(tools/bazel "$@" 2>&1) || status=$?
}

# Only the programs that the wrapper may count on.
mkdir -p "$work/bin"
for program in awk bash cat chmod cp cut dirname env flock grep head mkdir mkfifo mktemp realpath rm sed \
  setsid sha256sum sleep sort stat tail timeout touch uname wc xargs echo; do
  ln -s "$(type -P $program)" "$work/bin/"
done
export PATH=$work/bin

fake_bazel() {
  cat >"$1" <<SCRIPT
#!/usr/bin/env bash
[[ \$1 != --version ]] || exec echo "bazel $2"
echo "$1 ran: \$*"
for argument; do
  [[ \$argument != --build_event_json_file=* || ! -e $work/events ]] || cp "$work/events" "\${argument#*=}"
done
SCRIPT
  chmod +x "$1"
}

run info
is $status 2
says "micromamba is not installed, and is needed to install Bazel 8.7.0"

fake_bazel "$work/matching" 8.7.0
BAZEL_REAL=$work/matching run info
says "$work/matching ran: info"

fake_bazel "$work/older" 7.7.1
BAZEL_REAL=$work/older run info
says "is not Bazel 8.7.0"
is $status 2

# It waits in mid-install until the test writes to the pipe.
mkfifo "$work/started" "$work/resume"
cat >"$work/bin/micromamba" <<SCRIPT
#!/usr/bin/env bash
[[ \$1 != search ]] || exec echo '"url": "file:///channel/linux-64/bazel-8.7.0-0.conda"'
echo >>"$work/installs"
mkdir -p "\$4/bin"
echo >"$work/started"
read -r <"$work/resume"
cp "$work/matching" "\$4/bin/bazel-real"
SCRIPT
chmod +x "$work/bin/micromamba"

setsid tools/bazel info >/dev/null 2>&1 &
interrupted=$!
timeout 60 cat "$work/started" >/dev/null
kill -KILL -- -$interrupted
wait $interrupted || true

tools/bazel info >"$work/first" 2>&1 &
first=$!
timeout 60 cat "$work/started" >/dev/null
tools/bazel info >"$work/second" 2>&1 &
second=$!
for _ in {1..1200}; do
  ! grep -q waiting "$work/second" || break
  sleep 0.05
done
echo >"$work/resume"
wait $first
wait $second
output=$(<"$work/first")
says "downloading Bazel 8.7.0"
says "ran: info"
output=$(<"$work/second")
says "waiting for another set-up of bazel"
says "ran: info"
is "$(wc -l <"$work/installs")" 2

run test --test_tag_filters=smoke,-pref //...
is $status 2
says 'unknown tag "pref"'
run test --require image-support --test_tag_filters=smoke,-perf //...
says "--test_arg=--require=image-support"
run test --expectations "$work/absent" //...
is $status 2
says "absent is not a file"

scratch=$(mktemp -p /tmp)
HIPTEST_EMULATOR=/library:$scratch run test //...
rm "$scratch"
says " --sandbox_add_mount_pair=/tmp //..."

touch "$HIPTEST_SOCKET.hang"
run test //...
is "$(echo "$work"/server/*.hang)" "$work/server/*.hang"

# Bazel runs once, beside an offer of a server. That ends with the run, though Bazel leaves a daemon.
cat >"$work/lingering" <<SCRIPT
#!/usr/bin/env bash
[[ \$1 != --version ]] || exec echo "bazel 8.7.0"
echo "\$1 with" "$work"/server/starter.*/bell
sleep 600 >/dev/null 2>&1 &
echo \$! >"$work/daemon"
SCRIPT
chmod +x "$work/lingering"
BAZEL_REAL=$work/lingering run test --config=warm //...
[[ $output == "test with $work/server/starter."????????/bell* ]] || fail "no server was offered"
for _ in {1..600}; do
  compgen -G "$work/server/starter.*" >/dev/null || break
  sleep 0.05
done
kill "$(<"$work/daemon")"
is "$(echo "$work"/server/starter.*)" "$work/server/starter.*"

# log NAME CHECKED SKIPPED KNOWN [REMARK]
log() {
  echo "hiptest: backend amd${5:-}: $2 checked, $3 skipped, $4 known to fail" >"$work/a $1.log"
  echo '{"id":{"testResult":{}},"testActionOutput":[{"name":"test.log","uri":"file://'"$work/a%20$1"'.log"}]}' >>"$work/events"
}
log skipped 0 1 0
run test //...
is $status 4
says "nothing was checked"
log excused 0 0 1
sed -i '1i Only a blanket entry excuses this.' "$work/a excused.log"
run test //...
is $status 4
says "only blanket entries excuse what went wrong"
log compiles 1 0 0
sed -i '1i This used no device.' "$work/a compiles.log"
run test //...
is $status 4
says "nothing was checked on a device"
log runs 1 0 0
run test //...
is $status 0
rm "$work/events"
log skipped 0 1 0
sed -i '1i Skipped 1: needs images' "$work/a skipped.log"
log passed 1 0 0
log known 0 0 1
echo '{"id":{"targetCompleted":{}},"aborted":{"reason":"SKIPPED"}}' >>"$work/events"
run test //...
is $status 0
says "hiptest: backend amd: 1 checked, 2 skipped, 1 known to fail"
says "hiptest: skipped 1: needs images"
says "hiptest: skipped 1: this backend cannot build the target"
log emulated 1 0 0 ' (emulated)'
log compiled 1 0 0
run test //...
says "hiptest: backend amd (emulated, not a GPU): 3 checked, 2 skipped, 1 known to fail"
log tolerated 1 0 0
sed -i '1i Launches block, so this went without gates, which a known failure excuses.' "$work/a tolerated.log"
run test //...
is $status 0
says "so 1 of these tests did not check the order of their work. A known failure excuses that."
log ungated 1 0 0
sed -i '1i Launches block, so this went without gates.' "$work/a ungated.log"
run test //...
is $status 3
says "That fails the run"
is "$(grep -c 'launches block' <<<"$output")" 1
