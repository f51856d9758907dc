format: 1
input:
  - line: {a: 1..9}
limits: {tiem: 1s}
