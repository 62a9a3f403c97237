partially_accepted/first_row.py:
  permitted: [AC, WA]
  score: 10
partially_accepted/search_each_time.cpp:
  permitted: [AC, TLE]
  required: [TLE]
  score: 30
wrong_answer/ignores_loops.cpp:
  score: 10
