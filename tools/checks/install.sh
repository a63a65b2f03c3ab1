# shellcheck shell=bash disable=SC2154,SC2164  # support.sh sets the variables, and `set -e`.
# The reference's bundle, as an operator, a packager and a CI job use it.

archive=$scratch/install.tar.gz
bundle=$scratch/install/hiptest
quick=//hiptest/memory:memset3d_basic

cpu_bundle_needs_only_old_glibc() {
  bundle_needs_only_old_glibc cpu
  cp -L bazel-bin/hiptest.tar.gz "$archive"
  mkdir "$scratch/install"
  tar -xzf "$archive" -C "$scratch/install"
}

# The root holds only the glibc that the build used. No hiprtc that hiptest fetches runs on that.
smoke_set_passes_on_old_glibc_from_a_read_only_folder() {
  local root=$scratch/old libraries
  libraries=$(dirname "$(realpath "$(bazel info output_base)/external/hiptest_compiler/compiler/libc")")
  [[ -e $libraries/libc-2.28.so ]] || die "$libraries is not glibc 2.28"
  mkdir -p "$root"/{bin,dev,lib64,opt,proc,sys,tmp}
  ln -s /opt/bin/hiptest "$root/bin/hiptest"
  # shellcheck disable=SC2016  # The inner shell expands them.
  succeeds unshare --map-root-user --mount bash -ec '
    for folder in dev proc sys; do mount --rbind "/$folder" "$1/$folder"; done
    mount --bind -o ro "$2" "$1/lib64"
    mount --bind -o ro "$3" "$1/opt"
    exec env -i PATH=/bin HIPTEST_REFERENCE_DEVICES=2 "$(command -v unshare)" --root="$1" --wd=/opt hiptest "${@:4}"' \
    - "$root" "$libraries" "$bundle" run --tags smoke,-hiprtc,-device-count-0 --effort least --out /tmp/results
  says ': [1-9][0-9]{2,} checked'
}

# The staged prefix is moved, as a package manager would move it.
bundle_installs_under_a_prefix() {
  local prefix="$scratch/the prefix"
  DESTDIR=$scratch/staged "$bundle/install" /usr
  touch "$scratch/staged/usr/lib/hiptest/stale"
  DESTDIR=$scratch/staged "$bundle/install" /usr
  mv "$scratch/staged/usr" "$prefix"
  diff -r "$bundle" "$prefix/lib/hiptest"
  succeeds find "$prefix" -xtype l -o -type f -path '*/share/*' -perm /111
  never_says .
  PATH=$prefix/bin:$PATH
  cd /
  hiptest run $quick
  # shellcheck disable=SC1091
  source "$prefix/share/bash-completion/completions/hiptest"
  COMP_LINE='hiptest pro' COMP_POINT=11 _hiptest
  [[ ${COMPREPLY[*]} == probe ]]

  fails "$prefix/lib/hiptest/install" "$prefix"
  says 'is this bundle'
  fails "$bundle/install" relative
  says 'absolute path'
  mkdir -p "$scratch/other/lib/hiptest"
  fails "$bundle/install" "$scratch/other"
  says 'is no installation of hiptest'
}

man_page_has_every_command_and_option() {
  local page=$bundle/share/man/man1/hiptest.1 command option section
  succeeds third_party/lint/run mandoc -T lint -W error "$page"
  for command in $("$bundle/bin/hiptest" completion -- words '' | grep -v '^-'); do
    section=$(sed -n "s/\\\\-/-/g; /^.SS hiptest $command /,/^.EE/p" "$page")
    [[ -n $section ]] || die "the man page lacks $command"
    for option in $("$bundle/bin/hiptest" "$command" --help | grep -oE '^  --[a-z-]+' | grep -vx '  --help'); do
      grep -qF "\\fB$option\\fR" <<<"$section" || die "the man page lacks $command $option"
    done
  done
}

ci_job_compares_with_the_last_green_run() {
  local job=("$top/examples/ci/job" "$archive" green out) other=//hiptest/memory:memset3d_during_capture
  mkdir "$scratch/ci"
  cd "$scratch/ci"
  succeeds "${job[@]}" $quick $other
  says 'no green run to compare with'
  cmp {green,out}/results.json
  cp green/results.json first.json

  fails "${job[@]}" $quick $other --fault fill_is_dropped
  grep -i 'new failure' out/changes.md
  grep -q '<failure' out/junit.xml
  [[ -s out/report.html ]]

  # Only the comparison can see that targets are gone.
  fails "${job[@]}" $quick
  grep -i missing out/changes.md
  fails "${job[@]}" --no-such-option
  [[ ! -e out/junit.xml ]]
  cmp green/results.json first.json

  succeeds "${job[@]}" $quick $other
  cmp {green,out}/results.json
}

check cpu_bundle_needs_only_old_glibc
check smoke_set_passes_on_old_glibc_from_a_read_only_folder
check bundle_installs_under_a_prefix
check man_page_has_every_command_and_option
check ci_job_compares_with_the_last_green_run
