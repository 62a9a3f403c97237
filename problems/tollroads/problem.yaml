problem_format_version: 2025-09
name: Toll Roads
uuid: 109b3d8b-0c0f-40ee-876b-1f6868a9a88c
keywords: [shortest paths, dijkstra]
limits:
  time_limit: 2
  memory: 256
