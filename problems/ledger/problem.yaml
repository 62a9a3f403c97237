problem_format_version: 2025-09
name: The Ledger
uuid: 2289c4e3-9ef7-4d74-a27e-3488d48535da
keywords: [range queries, fenwick tree]
limits:
  time_limit: 2
  memory: 256
