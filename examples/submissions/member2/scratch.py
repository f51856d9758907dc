# The path names no problem, so `gavel grade` lists this file and does not judge it.
print(sum(map(int, input().split())))
