problem_format_version: 2025-09
type: interactive
name: Dark Maze
uuid: 2f2c0d4a-b791-46b6-a6da-fb6432b072d3
keywords: [dfs]
limits:
  time_limit: 2
  memory: 256
