format: 1
input:
  - line: {a: 1..9}
