format: 1
input:
  - line: {a: 1..9}
tests:
  - auto: 2
  - auto: 3
