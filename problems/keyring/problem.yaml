problem_format_version: 2025-09
name: Key Ring
uuid: b63b8119-286e-46ed-b4e5-f23c6ce0b574
keywords: [bfs, bitmask]
limits:
  time_limit: 1
  memory: 256
