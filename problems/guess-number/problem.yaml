format: 1
title: {en: Guess the Number, ko: 숫자 맞히기}
aliases: [숫자 맞히기]
limits: {time: 1s, memory: 256MB}
input:  # only the interactor reads this
  - line: {n: 1..10^9, x: 1..n}
interactor: interactor.cpp
tests:
  - auto: 20
