#!/usr/bin/env bash
# Known failures that stay short and true: entries that name what they excuse, drafts and pruning.
source hiptest/runner/tests/testing.sh

bad_fill=fail,blame=hipMemset+hipGraphLaunch,symptom=wrong-data
entries() { grep '^//' "$1" | cut -d' ' -f1,2; }

test_an_entry_that_names_its_bug_leaves_another_red() {
  family fill '' "same|$bad_fill" 'other_call|fail,blame=hipFree,symptom=wrong-data' \
    'other_symptom|fail,blame=hipMemset,symptom=leak' 'nameless|fail'
  local call
  for call in hipMemset 'hipMem*' hipGraphLaunch; do
    echo "//suite:fill fail($call,wrong-data) why" >known.txt
    expect 1 hiptest run --out out --expectations known.txt
    equal "$(statuses same other_call other_symptom nameless)" 'known-fail fail fail fail'
  done
  logged 'listed as fail(hipGraphLaunch,wrong-data), but this is fail(hipFree,wrong-data): why'
  expect 0 cc_test fill "$bad_fill" --expectations "$PWD/known.txt"
  expect 1 cc_test fill fail,blame=hipFree --expectations "$PWD/known.txt"
}

test_each_failure_finds_the_entry_that_names_it() {
  family fill '' "fill_a|$bad_fill" 'fill_b|call=hipFree,crash' 'fill_c|fail'
  printf '%s\n' '//suite:fill_* fail(hipMemset) one' '//suite:fill crash(hipFree) two' '//... flaky three' >known.txt
  expect 1 hiptest run --out out --expectations known.txt
  equal "$(statuses fill_a fill_b fill_c)" 'known-fail known-fail fail'
  contains "$(field fill_b message)" 'listed as crash(hipFree): two (known.txt:2)'
}

test_a_wildcard_is_checked_and_is_a_blanket_beyond_a_family() {
  family fill '' 'fill_a|fail'
  echo '//suite:*_a fail why' >known.txt
  expect 4 hiptest run --expectations known.txt
  printf '%s\n' '//suite:fill_* fail(leak) why' '//suite:fill*b fail (hipFree) why' >known.txt
  expect 1 hiptest expectations known.txt
  logged '//suite:fill_* fail(leak) why'
  logged '2 entries, 1 naming no target'
  logged 'known.txt:2: the brackets are read as a part of the reason'
  echo '//suite:fill_* fail why' >known.txt
  expect 0 hiptest run --expectations known.txt
}

test_a_draft_folds_each_cause_and_keeps_each_status() {
  family fill '' fill_{d8,d16}_pinned_{sync,null}"|$bad_fill" fill_{d8,d16}_device_{sync,null} 'fill_d32_pinned_sync|skip=image-support'
  family free '' free_{a,b,c}'|call=hipFree,crash'
  family copy '' 'copy_a|fail' copy_b
  expect 1 hiptest run --write-expectations known.txt
  equal "$(entries known.txt)" '//suite:fill_d*_pinned_* fail(hipMemset,wrong-data)
//suite:free crash(hipFree)
//suite:copy_a fail'
  grep -qx '# hipFree crashes' known.txt
  expect 0 hiptest run --out out --expectations known.txt --write-expectations again.txt
  cmp known.txt again.txt
  expect 0 hiptest report out --write-expectations later.txt
  cmp known.txt later.txt
  expect 2 hiptest report out --write-expectations later.txt
}

test_a_draft_matches_no_target_that_did_not_run() {
  family fill '' fill_{a,b}_x"|$bad_fill" fill_c_x
  expect 1 hiptest run //suite:fill_{a,b}_x --write-expectations known.txt
  equal "$(entries known.txt)" '//suite:fill_{a,b}_x fail(hipMemset,wrong-data)'
  expect 0 hiptest run --expectations known.txt
}

test_pruning_takes_a_choice_out_of_its_braces() {
  family fill '' fill_{a,c}'|fail' fill_{b,d,e}
  printf '%s\n' '//suite:fill_{a,b,c} fail one' '//suite:fill_{d,e} fail two' '# kept' >known.txt
  expect 1 hiptest run --out out --expectations known.txt
  expect 0 hiptest expectations --prune out known.txt
  logged 'known.txt:1: removed //suite:fill_b'
  equal "$(<known.txt)" $'//suite:fill_{a,c} fail one\n# kept'
}

test_pruning_leaves_room_for_a_long_reason() {
  family fill '' fill_{1..40}_{a,b}
  printf '//suite:fill fail %04050d\n' 0 >known.txt
  expect 0 hiptest run //suite:fill_{1..40..2}_a --out out
  expect 0 hiptest expectations --prune out known.txt
  expect 1 hiptest run --out out --expectations known.txt
  equal "$(statuses fill_1_a fill_1_b fill_40_a)" 'pass unexpected-pass unexpected-pass'
}

test_pruning_removes_what_passes_and_narrows_the_rest() {
  scenario mended
  scenario broken fail
  scenario lucky
  scenario elsewhere
  family fill '' fill_{a,b}_pinned"|$bad_fill" fill_{a,b}_device
  printf '%s\r\n' '# kept' $'//suite:broken\tfail  one' '//suite:mended crash two' '//suite:lucky flaky three' \
    '//suite:elsewhere fail four' '//suite:fill fail(hipMemset) five' >real.txt
  ln -s real.txt known.txt
  expect 1 hiptest run //suite:{mended,broken,lucky,fill} --out out --expectations known.txt
  expect 0 hiptest expectations --prune out known.txt
  logged 'known.txt:3: removed //suite:mended'
  logged '1 removed, 1 narrowed'
  printf '%s\r\n' '# kept' $'//suite:broken\tfail  one' '//suite:lucky flaky three' \
    '//suite:elsewhere fail four' '//suite:fill_*_pinned fail(hipMemset) five' | cmp - real.txt
  expect 0 hiptest run //suite:{mended,broken,lucky,fill} --expectations known.txt
}

test_pruning_keeps_what_the_run_says_nothing_about() {
  family fill '' fill_{a,b,c}
  printf 'backend: nvidia\n//suite:fill fail why\n' | tee other.txt >copy.txt
  echo '//suite:fill fail why' >known.txt
  expect 0 hiptest run //suite:fill_a --out out
  expect 0 hiptest expectations --prune out other.txt known.txt
  cmp other.txt copy.txt
  equal "$(entries known.txt | xargs)" '//suite:fill_{b,c} fail'
  expect 2 hiptest expectations --prune out
  logged 'name the files to change'
  expect 2 hiptest expectations --prune nowhere known.txt
}

run_tests
