def balances(results):
    total, totals = 0, []
    for result in results:
        total += result
        totals.append(total)
    return totals


def longest_streak(results):
    streak = longest = 0
    for result in results:
        streak = streak + 1 if result > 0 else 0
        longest = max(longest, streak)
    return longest
