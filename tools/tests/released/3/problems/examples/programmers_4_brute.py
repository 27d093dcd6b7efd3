def solution(numbers, name):
    return name + str(sum(numbers))
