format: 1
input:
  - line: {a: 1..9}
groups:
  one: {points: 1, require: a == 1}
tests:
  - {name: two, set: {a: 2}}
