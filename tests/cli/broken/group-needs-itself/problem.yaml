format: 1
input:
  - line: {a: 1..9}
groups:
  all: {points: 1, needs: [all]}
