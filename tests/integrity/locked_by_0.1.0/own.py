from rates import RATE


def cost(count):
    return count * RATE
