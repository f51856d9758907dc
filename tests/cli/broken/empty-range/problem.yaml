input:
  - line: {a: 9..1}
