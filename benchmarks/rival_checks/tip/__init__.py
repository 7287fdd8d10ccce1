"""The example course's tip exercise, as check50's own problems are written: eight cases by hand."""

import check50


def typed(winnings, percent, tip, kept):
    program = check50.run("python3 tip.py").stdin(winnings).stdin(percent)
    program.stdout(rf"Tip: \${tip}\s+You keep: \${kept}").exit(0)


@check50.check()
def eighty():
    """15% of 80"""
    typed("80", "15", "12.00", "68.00")


@check50.check()
def nothing():
    """0% of 50"""
    typed("50", "0", "0.00", "50.00")


@check50.check()
def cents():
    """10% of 12.30"""
    typed("12.30", "10", "1.23", "11.07")


@check50.check()
def large():
    """20% of 500"""
    typed("500", "20", "100.00", "400.00")


@check50.check()
def small():
    """5% of 1"""
    typed("1", "5", "0.05", "0.95")


@check50.check()
def rounds_up():
    """18% of 9.99"""
    typed("9.99", "18", "1.80", "8.19")


@check50.check()
def rounds_down():
    """7% of 33.33"""
    typed("33.33", "7", "2.33", "31.00")


@check50.check()
def most():
    """30% of 250"""
    typed("250", "30", "75.00", "175.00")
