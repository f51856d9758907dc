format: 1
input:
  - line: {a: 1..9}
checker: {program: check.py}
tests:
  - auto: 2
