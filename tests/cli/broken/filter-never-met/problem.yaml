format: 1
input:
  - line: {a: 1..9}
tests:
  - {name: none, keep_if: answer > 9}
