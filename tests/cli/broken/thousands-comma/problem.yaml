input:
  - line: {n: 1..100,000}
