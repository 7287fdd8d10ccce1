"""What counts as the same output. Each exercise has a model, its cases, and programs to judge.

A program is given as edits to its model: pairs of old and new text.
"""

import pytest

from tests.labs.checking.cases.exercise import assert_verdicts, exercise, one_check

TIP = """
bill = float(input("Bill? "))
percent = int(input("Percent? "))
tip = bill * percent / 100
print(f"Tip: ${tip:.2f}")
print(f"Total: ${bill + tip:.2f}")
"""
TIP_LINE, TOTAL_LINE = 'print(f"Tip: ${tip:.2f}")', 'print(f"Total: ${bill + tip:.2f}")'
GRADE = """
print("Welcome to the grade book")
while True:
    text = input("Mark: ")
    if text.isdigit() and int(text) <= 100:
        break
    print("That is not a mark")
mark = int(text)
letter = "A" if mark >= 90 else "B" if mark >= 80 else "C" if mark >= 60 else "F"
print("Grade:", letter)
"""
LARGEST = "a, b, c = int(input()), int(input()), int(input())\nprint(max(a, b, c))\n"
PYRAMID = """
n = int(input("Height: "))
for row in range(1, n + 1):
    print(" " * (n - row) + "#" * row)
"""
FIZZ = """
for n in range(1, int(input("Up to? ")) + 1):
    print("FizzBuzz" if n % 15 == 0 else "Fizz" if n % 3 == 0 else "Buzz" if n % 5 == 0 else n)
"""
GREETING = 'name = input("Name? ").strip().title()\nprint(f"Hello, {name}!")\n'
VOWELS = """
text = input("Input: ")
print("Output:", "".join(each for each in text if each.lower() not in "aeiou"))
"""
MACHINE = """
due = 50
while due > 0:
    print("Amount due:", due)
    coin = int(input("Insert coin: "))
    if coin in (5, 10, 25):
        due -= coin
print("Change owed:", -due)
"""
GROCERIES = """
counts = {}
while True:
    try:
        item = input().upper()
    except EOFError:
        break
    counts[item] = counts.get(item, 0) + 1
for item in sorted(counts):
    print(counts[item], item)
"""
LEAP = """
year = int(input("Year: "))
leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
print(year, "is a leap year." if leap else "is not a leap year.")
"""
FACTORS = """
n = int(input("Number: "))
factors = [str(each) for each in range(1, n + 1) if n % each == 0]
print("Factors:", ", ".join(factors))
if len(factors) == 2:
    print("It is prime")
print("Thank you for playing")
"""
FUEL = """
x, y = map(int, input("Fraction: ").split("/"))
full = round(x / y * 100)
print("E" if full <= 1 else "F" if full >= 99 else f"{full}%")
"""
CLOCK = 's = int(input())\nprint(f"{s // 3600:02}:{s // 60 % 60:02}:{s % 60:02}")\n'
EXTREMES = """
marks = [float(input()) for _ in range(int(input()))]
print(f"min: {min(marks):.1f}, max: {max(marks):.1f}")
print("mean:", sum(marks) / len(marks))
"""
TABLE = 'n = int(input())\nfor i in range(1, 11):\n    print(f"{n} x {i} = {n * i}")\n'
COINS = """
import sys
if len(sys.argv) != 2:
    sys.exit("Too few arguments" if len(sys.argv) < 2 else "Too many arguments")
if not sys.argv[1].isdigit():
    sys.exit(f"Could not read {sys.argv[1]}")
quarters, cents = divmod(int(sys.argv[1]), 25)
if cents >= 20:
    print(cents // 10, "dimes")
print(f"Weight: {quarters * 5.67:.1f} g")
"""
NAMES = '["ann", "bob lee", "  cy ", "DEE DEE", "eve o hara", "fay"]'
WORDS = '["the", "Cat", "sat,", "ON", "a", "mat!", "50", "rhythm", "Output"]'

EXERCISES = {
    "tip": (
        TIP,
        "for _ in range(45): yield run(rng.randint(100, 9000) / 100, rng.choice([10, 15, 18, 50]))",
        {
            "right": [
                ("Bill? ", "Total (such as 12.50): ", "Percent? ", "Tip (15, 18 or 20): "),
                ("Tip: $", "TIP = ", "Total: $", "total:    $"),
                ("bill = f", 'print("Tip Calculator v2")\nprint("=" * 20)\nbill = f'),
                ('input("Bill? ")', 'print("Enter the bill:") or input()'),
                (TIP_LINE, 'print(f"Your tip on {bill} at {percent}% is ${tip:.2f}, thanks")'),
                (TIP_LINE, f'print("Bill total:", bill)\n{TIP_LINE}'),
                (TIP_LINE, 'print(f"Tip: ${tip:.2f}", end=", ")'),
                (TIP_LINE, 'print(f"Tip:\\n  ${tip:.2f}")'),
                (TOTAL_LINE, f'{TOTAL_LINE}\ninput("Press Enter to exit")'),
                (TOTAL_LINE, f"{TOTAL_LINE}\n{TOTAL_LINE}"),
                (TIP_LINE, 'print(f"\\x1b[32mTip: ${tip:8.2f}\\x1b[0m")'),
                (
                    "bill * percent / 100",
                    "percent / 100 * bill",
                    "bill + tip",
                    "bill * (1 + percent / 100)",
                ),
                ("bill * percent / 100", "bill * percent / 100 + 1e-9"),
            ],
            "-1 other-words": [
                ("Tip: $", "Gratuity: $"),
                ("Tip: $", "Gratuity: $", "Total: $", "To pay: $"),
                ("Tip: $", "", "Total: $", ""),
            ],
            "-1 other-order": [(TIP_LINE, "", TOTAL_LINE, f"{TOTAL_LINE}\n{TIP_LINE}")],
            "-1 extra-question": [
                ("bill = f", 'name = input("Your name? ")\nbill = f'),
                (TOTAL_LINE, f'{TOTAL_LINE}\nagain = input("Another? ")'),
            ],
            "wrong-decimals": [("{tip:.2f}", "{tip:.3f}"), ("{tip:.2f}", "{round(tip, 2)}")],
            "wrong-output": [
                ("bill * percent / 100", "int(bill * percent) / 100"),
                ("Tip: $", "@", "Total: $", "Tip: $", "@", "Total: $"),
                ("Tip: $", "Gratuity: $", "bill + tip", "bill - tip"),
                ("{tip:.2f}", "{None}"),
            ],
            "second-answer": [(TOTAL_LINE, f'{TOTAL_LINE}\nprint("Total: $0.00")')],
            "missing-output": [(TOTAL_LINE, ""), ("Tip: $", "Tip: -$")],
        },
    ),
    "grade": (
        GRADE,
        """
        yield from (run("abc", -3, 90), run(101, 89), run("not", 80), run(60), run(59))
        for _ in range(30): yield run(rng.randint(40, 100))
        """,
        {
            "right": [
                ('print("Welcome to the grade book")', ""),
                ("That is not a mark", "that is NOT a mark!!"),
                ("That is not a mark", "Sorry, that is not a mark. Try again."),
                ('"Grade:", letter', 'f"Your grade is {letter}."'),
                (
                    '"Grade:", letter',
                    'f"Grade: {letter}", "Well done!" if mark > 79 else "(keep going)"',
                ),
                (
                    'print("Grade:", letter)',
                    'print("Grade points:", mark // 25)\nprint("Grade:", letter)',
                ),
                ('"Mark: "', '"Grade: A, B, C or F? Your mark: "'),
                ('print("That is not a mark")', 'print("That is not a mark", end=". ")'),
            ],
            "-1 other-words": [("That is not a mark", "Invalid input"), ("Grade:", "Letter:")],
            "wrong-capitals": [('", letter', '", letter.lower()')],
            "wrong-output": [(">= 90", "> 90"), ('"A" if', '"A+" if'), ('"F"', '"E"')],
            "missing-output": [('print("That is not a mark")', "pass")],
            "extra-output": [("mark = int", 'print("That is not a mark")\nmark = int')],
            "second-answer": [
                ('print("Grade:", letter)', 'print("Grade:", letter)\nprint("Grade: F")')
            ],
            "input-has-ended": [("break", "pass")],
        },
    ),
    "largest": (
        LARGEST,
        "for _ in range(30): yield run(*(rng.randint(-9, 9) for _ in range(3)))",
        {
            "right": [
                ("print(max", 'print("The largest is", max'),
                ("print(max", 'print(f"Of {a}, {b} and {c}, the largest is", max'),
                ("print(max", 'print("You typed", a, b, c)\nprint(max'),
                ("b, c))", 'b, c), "is the largest of the 3")'),
            ],
            "wrong-output": [
                ("max", "min"),
                ("print(max(a, b, c))", 'print(f"Of {a}, {b} and {c}, the largest is", max(a, b))'),
                ("max(a, b, c)", "abs(max(a, b, c))"),
            ],
            "missing-output": [
                ("print(max(a, b, c))", "print(*sorted([a, b, c]))"),
                ("print(max(a, b, c))", "if a != b: print(max(a, b, c))"),
            ],
            "second-answer": [("print(max", "print(a)\nprint(max")],
        },
    ),
    "pyramid": (
        PYRAMID,
        "for n in range(1, 9): yield run(n)",
        {
            "right": [
                ('"#" * row', '"#" * row + " "'),
                ("for row", 'print()\nprint("Here it is:")\nprint("-" * 10)\nfor row'),
            ],
            "wrong-spacing": [
                ("(n - row)", "(n - row + 1)"),
                ('" " * (n - row) + ', ""),
                ('"#"', '"# "'),
            ],
            "wrong-blank-lines": [('"#" * row', '"#" * row + "\\n"')],
            "wrong-output": [('"#"', '"##"')],
            "extra-output": [("n + 1", "n + 2")],
        },
    ),
    "fizz": (
        FIZZ,
        "for n in (1, 3, 5, 14, 15, 16, 31): yield run(n)",
        {
            "right": [("for n in", 'print("Welcome to FizzBuzz")\nfor n in')],
            "wrong-capitals": [('"FizzBuzz"', '"Fizzbuzz"')],
            "wrong-spacing": [('"FizzBuzz"', '"Fizz Buzz"')],
            "wrong-output": [("n % 15", "n % 150"), ('else "Fizz" if', 'else f"{n} Fizz" if')],
            "extra-output": [
                ("range(1,", "range(0,"),
                ("    print(", "    n % 3 or print(n)\n    print("),
            ],
        },
    ),
    "greeting": (
        GREETING,
        f"for name in {NAMES}: yield run(name)",
        {
            "right": [
                ("Hello, {name}!", "hello {name}"),
                ("Hello, {name}!", "Well hello, {name}, how are you?"),
                ("name = i", 'print("Hello and welcome")\nname = i'),
            ],
            "-1 other-words": [("Hello", "Hi")],
            "wrong-capitals": [(".title()", ".capitalize()")],
            "wrong-spacing": [(".strip()", "")],
            "wrong-output": [(".title()", ".title().split()[0]")],
        },
    ),
    "vowels": (
        VOWELS,
        f'for _ in range(25): yield run(" ".join(rng.sample({WORDS}, rng.randint(1, 4))))',
        {
            "right": [('"Output:"', '"OUTPUT ="')],
            "-1 other-words": [('"Output:", ', "")],
            "wrong-output": [("each.lower()", "each"), ('"aeiou"', '"aeiou!"')],
            "wrong-capitals": [("join(each for", "join(each.lower() for")],
        },
    ),
    "machine": (
        MACHINE,
        "for _ in range(20): yield run(*rng.choices([5, 10, 25, 25, 30], k=4), 25, 25)",
        {
            "right": [
                (
                    '    print("Amount due:", due)\n',
                    "",
                    '"Insert coin: "',
                    'f"Amount due: {due}. Coin? "',
                ),
                ("Amount due:", "AMOUNT DUE"),
            ],
            "wrong-output": [("-due)", "due)"), ("10, 25)", "10, 25, 30)")],
            "extra-output": [("due > 0", "due >= 0")],
        },
    ),
    "groceries": (
        GROCERIES,
        'for n in range(15): yield run(*rng.choices(["apple", "Fig", "sweet potato"], k=n))',
        {
            "right": [
                ("input()", 'input("Item: ")', "break", "print()\n        break"),
                ("counts[item], item", 'f"{counts[item]}: {item}"'),
            ],
            "wrong-output": [("sorted(counts)", "counts"), ("0) + 1", "0) + 2")],
            "wrong-capitals": [("upper", "lower")],
            "input-has-ended": [("EOFError", "ValueError")],
            "keeps-asking": [("break", "continue")],
        },
    ),
    "leap": (
        LEAP,
        "for year in (1900, 2000, *rng.sample(range(1990, 2030), 20)): yield run(year)",
        {
            "right": [("year.", "year!"), ("print(year,", 'print("The year", year,')],
            "wrong-output": [("if leap", "if not leap"), (" or year % 400 == 0", "")],
        },
    ),
    "factors": (
        FACTORS,
        "for _ in range(30): yield run(rng.randint(1, 40))",
        {
            "right": [
                ("Factors:", "The factors are"),
                (
                    '    print("It is prime")',
                    '    print("It is prime")\nelse:\n    print("It is not prime")',
                ),
            ],
            "-1 other-words": [
                ("It is prime", "A prime number"),
            ],
            "wrong-output": [
                ('", ".join(factors)', '", ".join(factors) + ","'),
                ("range(1,", "range(2,"),
            ],
            "-1 line-left-out": [('print("Thank you for playing")', "")],
            "wrong-spacing": [('", ".join', '",".join')],
            "extra-output": [("== 2", "<= 3")],
            "missing-output": [("== 2", "== 2 and n > 20")],
        },
    ),
    "fuel": (
        FUEL,
        """
        yield from (run("0/4"), run("4/4"), run("23/40"), run("1/8"), run("1/100"))
        for _ in range(25): yield run(f"{rng.randint(0, 9)}/{rng.randint(9, 40)}")
        """,
        {
            "right": [("x / y * 100", "100 * x / y"), ('print("E"', 'print("Fuel:", "E"')],
            "wrong-output": [("round(", "int("), ("{full}%", "{full}"), ("<= 1", "< 1")],
        },
    ),
    "clock": (
        CLOCK,
        "for _ in range(20): yield run(rng.randint(0, 50_000))",
        {
            "right": [('print(f"', 'print(f"Time: ')],
            "wrong-output": [("% 60:02}:", "% 60}:"), ("02}:{", "02}.{")],
        },
    ),
    "table": (
        TABLE,
        "for _ in range(12): yield run(rng.randint(2, 30))",
        {
            "right": [("{n} x {i} = ", "{n}x{i}=")],
            "-1 other-words": [(" x ", " * "), (" x ", " times ")],
            "missing-output": [("11", "10")],
        },
    ),
    "coins": (
        COINS,
        """
        yield from (run(), run(args=[1, 2]), run(args=["a.csv"]), run(args=["ten"]))
        for _ in range(30): yield run(args=[rng.randint(1, 200)])
        """,
        {
            "right": [("{sys.argv[1]}", "'{sys.argv[1]}'."), ("Weight", "Their total weight")],
            "-1 other-words": [("Too few", "Not enough")],
            "extra-output": [
                ("cents >= 20", "not 10 <= cents < 20"),
                (' g")', ' g")\nprint(None)'),
            ],
        },
    ),
    "extremes": (
        EXTREMES,
        """
        for n in range(1, 25):
            yield run(n, *(rng.randint(-99, 99) / 10 for _ in range(n)))
        """,
        {
            "right": [
                (", max", "\\nMax"),
                ("sum(marks) / len(marks)", "sum(m / len(marks) for m in marks)"),
            ],
            "-1 other-words": [("min: ", "Lowest: ", ", max: ", "\\nHighest: ")],
            "missing-output": [('"min: ', '"max: ', ", max: ", ", min: ")],
            "wrong-decimals": [("sum(marks) / len(marks)", "round(sum(marks) / len(marks), 4)")],
        },
    ),
}


@pytest.mark.parametrize("name", EXERCISES)
@pytest.mark.one_in(3)
def test_each_program_gets_its_verdict(tmp_path, name):
    model, cases, programs = EXERCISES[name]
    assert_verdicts(exercise(tmp_path, model, one_check(cases)), model, programs)
