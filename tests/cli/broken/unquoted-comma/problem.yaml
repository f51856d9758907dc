input:
  - line: {n: 1..9, x: 1..min(n, 5)}
