{
  global: ht_family_run; ht_mutant_*;
  local: *;
};
