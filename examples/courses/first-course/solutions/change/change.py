import sys

if len(sys.argv) != 2 or not sys.argv[1].isdigit():
    sys.exit("Give one amount")
amount = int(sys.argv[1])
for chip in (100, 25, 5, 1):
    count, amount = divmod(amount, chip)
    if count:
        print(f"{count} x ${chip}")
