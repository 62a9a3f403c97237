problem_format_version: 2025-09
name: Sleepwalker
uuid: 32a5d5e1-5a37-4456-bb65-062d8f3759d2
keywords: [probability, linear algebra]
limits:
  time_limit: 1
  memory: 256
