format: 2
novelty: 1
