problem_format_version: 2025-09
type: scoring
name: Cave-In
uuid: 1da233a1-687d-483e-9d53-f24f2c2e0919
keywords: [dfs, cut vertices]
limits:
  time_limit: 1
  memory: 256
