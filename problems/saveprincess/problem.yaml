problem_format_version: 2025-09
name:
  en: Save the Princess
  zh: 拯救公主
uuid: 248d22de-ac28-46b4-b1f1-8be05d688165
source: After OpenJudge NOI 2.5, problem 7221
keywords: [bfs, bitmask]
limits:
  time_limit: 6
  memory: 256
