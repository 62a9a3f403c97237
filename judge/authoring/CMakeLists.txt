gavel_library(authoring FOLDERS harden PUBLIC gavel_coverage PRIVATE gavel_statement Boost::headers)
gavel_embed(gavel_authoring problem_template BASE "${CMAKE_CURRENT_SOURCE_DIR}/template" FILES
  problem.yaml
  input.yaml
  statement/problem.en.md
  data/sample/1.in
  data/sample/1.ans
  submissions/accepted/solution.cpp
  submissions/accepted/totals.py
  submissions/wrong_answer/empty_stretch.cpp
  .gitignore)
