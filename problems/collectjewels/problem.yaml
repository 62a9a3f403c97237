problem_format_version: 2025-09
name:
  en: Collect More Jewels
  zh: 收集更多宝石
uuid: 6d37fc8f-143b-49ad-a6b1-47d152cf6d73
source: After HDU Online Judge 1044
keywords: [bfs, bitmask, dynamic programming]
limits:
  time_limit: 6
  memory: 256
