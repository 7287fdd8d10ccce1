count = 0
with open("ledger.txt") as ledger, open("losses.txt", "w") as losses:
    for line in ledger:
        table, amount = line.split(",")
        if int(amount) < 0:
            print(f"${-int(amount)} at {table}", file=losses)
            count += 1
print(f"Losses: {count}")
