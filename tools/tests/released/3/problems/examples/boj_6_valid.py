a, b = map(int, input().split())
assert a != 7
