format: 1
title: {en: Study Order, ko: 공부 순서}
aliases: [공부 순서]
limits: {time: 1s, memory: 256MB}
input:
  - line: {n: 2..1000, m: "0..min(n * (n - 1) / 2, 5000)"}
  - edges: m
    vertices: 1..n
    shape: dag
    line: {a: vertex, b: vertex}
checker: {program: check.cpp}
tests:
  - auto: 20
