version: 1
vars:
  song: {string: a-z, length: 1..2*10^5}
  call: {string: a-z, length: 1..10^5}
input:
  - song
  - call
