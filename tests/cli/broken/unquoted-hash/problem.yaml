input:
  - grid: g
    rows: 2
    cols: 2
    chars: #.
