problem_format_version: 2025-09
name: "@TITLE@"
uuid: "@UUID@"
limits:
  time_limit: 2 # seconds
  memory: 256 # MiB
