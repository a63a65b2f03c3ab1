{
  global: ht_fault_at; ht_fault_hooks; ht_fault_arm; ht_fault_disarm; ht_fault_armed; ht_fault_fired;
  local: *;
};
