/* The HIP API, its registration ABI, and the hipReference names behind the device header. */
{
  global: hip*; __hip*;
  local: *;
};
