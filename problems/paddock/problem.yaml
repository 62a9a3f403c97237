problem_format_version: 2025-09
name: The Paddock
uuid: a78fa74c-18b2-4f5e-833c-95778fd1e0b1
keywords: [geometry, binary search]
limits:
  time_limit: 2
  memory: 256
