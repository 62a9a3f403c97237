# What a valid input is. The validator, the tests and the shrinker all come from this file.
version: 1
vars:
  n: 1..10^5
  a: -10^9..10^9
input: # Each entry is one line.
  - n
  - a[n]
