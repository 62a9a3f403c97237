problem_format_version: 2025-09
name: Birdsong
uuid: 7fb0080a-aada-4cad-9bd9-df56f2aca062
keywords: [strings, kmp]
limits:
  time_limit: 1
  memory: 256
