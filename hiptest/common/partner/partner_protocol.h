// How the harness starts hiptest-partner.
#ifndef HIPTEST_COMMON_PARTNER_PARTNER_PROTOCOL_H_
#define HIPTEST_COMMON_PARTNER_PARTNER_PROTOCOL_H_

// Its arguments. The libraries come last, in the order in which they load, and end with the family.
enum {
  PARTNER_SCENARIO = 1,
  PARTNER_AXES,
  PARTNER_SEED,
  PARTNER_EFFORT,
  PARTNER_TIME_SCALE,
  PARTNER_DEVICE,
  PARTNER_LIBRARIES
};

// Its sockets. It ends by sending its ht_outcome.
enum { PARTNER_MESSAGES = 3, PARTNER_OUTCOME = 4 };

#endif  // HIPTEST_COMMON_PARTNER_PARTNER_PROTOCOL_H_
