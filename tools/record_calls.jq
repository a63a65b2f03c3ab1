# Turns runs into lines of hiptest/calls.txt. hiptest/runner/suite/guide.h describes their conditions.
def calls: .calls // "" | split(",");
def point: .axes // "" | split(",") | map(split("=") | {key: .[0], value: .[1]}) | from_entries;

# The smallest box of axis values around some of a family's results.
def box($family):
  map(point) as $points
  | [$family[0] | point | keys_unsorted[] as $axis
     | ($points | map(.[$axis]) | unique) as $values
     | select($values != ($family | map(point[$axis]) | unique))
     | "\($axis)=\($values | join("|"))"]
  | if length > 0 then join(",") else "-" end;

# A target that skips has no record. If another seed brings other calls, none of its family has.
def rules($second):
  . as $family
  | map(select(.status == "pass")) as $passes
  | if $passes == [] or any($passes[]; ($second[.label] // []) - calls != []) then []
    else
      [($passes | map(calls[]) | unique[]) as $function
       | {condition: ($passes | map(select(calls | index($function))) | box($family)), $function}]
      | group_by(.condition) | map([.[0].condition, (map(.function) | join(","))])
      | . + [$family - $passes | select(. != []) | [box($family), "*"]]
      | if . == [] then [["-", ""]] else . end
    end;

def of_reference:
  (.[1].results | map(select(.status == "pass") | {key: .label, value: calls}) | from_entries) as $second
  | .[0].results | group_by(.family)[]
  | ["reference", .[0].family] + rules($second)[] | join("\t");

def meets($condition):
  point as $point
  | $condition == "-" or all($condition | split(",")[] | split("="); . as [$axis, $values]
      | $values | split("|") | index($point[$axis]));

def unforeseen($record):
  ($record | split("\n") | map(split("\t") | select(length == 4)) | group_by(.[1])
   | map({key: .[0][1], value: .}) | from_entries) as $rules
  | [.[] | .environment.backend as $backend | .results[] | select(.status == "pass" and $rules[.family])
     | . as $result
     | [$rules[.family][] | . as $rule | select($result | meets($rule[2])) | .[3] | split(",")[]] as $foreseen
     | select($foreseen | index("*") | not)
     | {$backend, family, function: (calls - $foreseen)[]}]
  | group_by(.family)[]
  | [.[0].backend, .[0].family, "-", (map(.function) | unique | join(","))] | join("\t");
