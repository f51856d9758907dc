format: 1
title: {en: Tree Distances, ko: 트리 위의 거리}
aliases: [트리 위의 거리]
limits: {time: 1s, memory: 256MB}
input:
  - line: {n: 1..10^5}
  - edges: n - 1
    vertices: 1..n
    shape: tree
    line: {u: vertex, v: vertex, w: 1..1000}
groups:
  small: {points: 30, require: n <= 1000}
  large: {points: 70}
tests:
  - auto: 16
  - name: largest
    set: {n: max}
    count: 2
solutions:
  partially_accepted/from-every-village.cpp: {score: 30}
