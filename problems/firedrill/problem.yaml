problem_format_version: 2025-09
name: Fire Drill
uuid: 58f9f8b8-606a-4ca8-80e4-08c8855771c5
keywords: [bfs]
limits:
  time_limit: 3
  memory: 256
