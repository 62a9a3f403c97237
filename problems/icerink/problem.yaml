problem_format_version: 2025-09
name: Ice Rink
uuid: 46861577-8fed-4c96-952c-eacd6c7b4848
keywords: [bfs, path reconstruction]
limits:
  time_limit: 2
  memory: 256
